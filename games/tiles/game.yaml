# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Allotments
about: |
  Fill your vegetable plot. Each week there is one more packet of seeds on the stall than there are
  gardeners, and whoever has planted least picks first. Plant the packet's shape, turned or flipped
  as you like, beside a water butt or something that you grow already, or sow just one square of it
  anywhere. At the end your largest bed of each crop scores 1 point a square, and a rosette worth 3
  if it is larger than anyone else's. Each full row or column scores 2, and each butt with all eight
  squares round it planted 4. The most points win.
players: 2-4

options:
  weeks: {default: 9, from: 4..10, help: How many packets each player takes}

boards:
  plot:
    per_player: true
    map: |
      ......
      ....o.
      ......
      .o....
      ......
      ......
    legend:
      o: {butt: yes}
zones:
  box: {seen_by: nobody}
  stall: {layout: spread}
  used: {}
  nursery: {each: crop}
pieces:
  packet:
    table: packets.csv
    holds: {shape: text}
    count: 2
    start: box
  seedling: {every: {crop: [bean, beet, leek, squash]}, count: 56, start: used}
variables:
  week: 0
  order: {holds: list of player}

define:
  bare(p): p.plot where empty and not butt
  is_full(squares): all(squares by butt or not empty)
  largest_bed(p, kind): max(regions(p.plot where top(it).crop = kind) by count(it)) otherwise 0
  wins_rosette(kind): all(others(player) by largest_bed(it, kind) < largest_bed(player, kind))
  rows_and_columns: groups(player.plot by row) + groups(player.plot by column)
  rings: each(player.plot where butt by neighbours(it) + diagonals(it))

setup: |
  for kind in every(crop): move used where crop = kind to nursery[kind]
  shuffle box
  set order = players

steps:
  grow(packet, squares): |
    deal 1 from nursery[packet.crop] to squares
    move packet to used

actions:
  plant:
    about: Take a packet, and plant its whole shape.
    choose:
      packet: stall
      squares: placements(packet.shape, bare(player))
    require:
      Plant beside a water butt or another plant: |
        any(squares by any(neighbours(it) by butt or not empty))
    prompts: {packet: "Which packet?", squares: "On which squares?"}
    says: "{player} plants {packet}."
    do: do grow(packet, squares)
  sow:
    about: Take a packet, and plant only one square, anywhere.
    choose:
      packet: stall
      square: bare(player)
    prompts: {packet: "From which packet?", square: "On which square?"}
    says: "{player} sows one square of {packet}."
    do: do grow(packet, [square])

turns: |
  repeat weeks times:
    add 1 to week
    say "Week {week} of {weeks}."
    move stall to used
    deal count(players) + 1 from box to stall
    for p in order:
      ask p to plant or sow if able
    # Of two who have planted as much, the one who picked later now goes first.
    set order = sorted(reversed(order) by -count(bare(it)))

scoring:
  beds: sum(every(crop) by largest_bed(player, it))
  rosettes: 3 * count(every(crop) where wins_rosette(it))
  rows and columns: 2 * count(rows_and_columns where is_full(it))
  water butts: 4 * count(rings where is_full(it))

end:
  harvest: {}

always:
  one plant to a square, and none in a butt: |
    all(players as p by all(p.plot by count(it) <= (if butt then 0 else 1)))

bots:
  estimate: |
    let cramped = count(regions(bare(player)) where count(it) < 3)
    2 * score(player) - count(bare(player)) - 2 * cramped

look:
  colours: {bean: green, beet: crimson, leek: teal, squash: orange, butt: skyblue}
  symbols: {butt: water}
  titles: {order: picking order}
  hide: [box, used, nursery]
  scores: open

tests:
  a shape is planted whole, turned or flipped, on bare ground: |
    move stall to box
    move box where name = "Butter Beans" to stall
    refuse P1 "plant Butter Beans a1 a2 a3"
    refuse P1 "plant Butter Beans a1 a2 b1 b2"
    refuse P1 "plant Butter Beans a1 a2 a3 b3"
    play P1 "plant Butter Beans a1 a2 a3 b1"
    play P2 "plant Butter Beans c1 c2 c3 b1"
    expect largest_bed(P1, bean) = 4 and P1.plot.c1.empty and not P2.plot.c1.empty
  planting needs a butt or a plant beside it, and sowing does not: |
    move stall to box
    move box where name = "Baby Beets" to stall
    refuse P1 "plant Baby Beets e1 f1"
    play P1 "sow Baby Beets f1"
    move top(nursery[leek]) to P2.plot.d1
    play P2 "plant Baby Beets e1 f1"
    expect count(bare(P1)) = 33 and count(bare(P2)) = 31
  whoever has planted least picks first, and a tie turns the order round:
    players: 3
    do: |
      move stall to box
      move box where name in ["Baby Beets", "Dwarf Beans"] to stall
      play P1 "sow Baby Beets a1"
      play P2 "sow Baby Beets a1"
      play P3 "plant Dwarf Beans a2 a3"
      expect order = [P2, P1, P3] and waiting = [P2] and count(stall) = 4
  only the largest bed scores, and a tie wins no rosette: |
    deal 1 from nursery[bean] to [P1.plot.a1, P1.plot.b1, P1.plot.c1, P1.plot.d2, P1.plot.e2]
    expect score(P1) = 3 + 3
    deal 1 from nursery[bean] to [P2.plot.a1, P2.plot.a2, P2.plot.b2]
    expect score(P1) = 3 and score(P2) = 3
  a butt helps to fill a row, and scores when it is ringed: |
    deal 1 from nursery[leek] to bare(P1) where row = 3
    expect score(P1) = 4 + 3 + 2
    deal 1 from nursery[leek] to bare(P1) where row in [2, 4] and column <= 3
    expect score(P1) = 11 + 3 + 2 + 4
  the last week ends the game:
    options: {weeks: 4}
    do: |
      repeat 8 times:
        let p = first(waiting)
        play p "sow {first(stall)} {first(bare(p))}"
      expect over
