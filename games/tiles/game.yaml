# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Allotments
about: |
  Fill your vegetable plot. Each week there is one more packet of seeds on the stall than there are
  gardeners, and whoever has planted least picks first. Plant the packet's shape, turned or flipped
  as you like, beside a water butt or something that you grow already, or sow just one square of it
  anywhere. At the end your largest bed of each crop scores 1 point a square, each full row or
  column 2, and each butt with all eight squares round it planted 4. The most points win.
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
  used: {seen_by: everyone}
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
  largest_bed(kind): max(regions(player.plot where top(it).crop = kind) by count(it)) otherwise 0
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
    do: do grow(packet, squares)
  sow:
    about: Take a packet, and plant only one square, anywhere.
    choose:
      packet: stall
      square: bare(player)
    do: do grow(packet, [square])

turns: |
  repeat weeks times:
    add 1 to week
    move stall to used
    deal count(players) + 1 from box to stall
    for p in order:
      ask p to plant or sow if able
    # Of two who have planted as much, the one who picked later now goes first.
    set order = sorted(reversed(order) by -count(bare(it)))

scoring:
  beds: sum(every(crop) by largest_bed(it))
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
