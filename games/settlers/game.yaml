# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Fenfolk
about: |
  Settle a marsh before the sea comes back. Each turn two four-sided dice name the land that yields:
  a hut beside it gets one of its goods, and a hall two. On a double you then move the fog, under
  which nothing grows. Trade, build roads, huts and halls, and buy favours. A hut is worth 2
  points, a hall 3, and a road of four or more that is longer than any other 2. The round in which
  someone reaches the goal is the last, and the most points win.
players: 2-4

options:
  goal: {default: 15, from: 8..20, help: The points that make a round the last}
  rounds: {default: 25, from: 5..60, help: The rounds before the sea comes back}
  offers: {default: 2, from: 0..5, help: How many offers a player may make in a turn}

boards:
  fen:
    hexes: yes
    with: [edges, corners]
    map: |2
       E P R F
      R F ~ E P
       P E R F R
        F ~ P E
         R E P
    legend:
      R: {crop: reed}
      P: {crop: peat}
      E: {crop: eel}
      F: {crop: flint}
      "~": {mere: yes}
zones:
  bag: {seen_by: nobody}
  cup: {}
  deck: {seen_by: nobody}
  discards: {}
  hand: {per_player: true, seen_by: owner}
  honours: {per_player: true}
  supply: {per_player: true}
pieces:
  road: {per_player: true, count: 12, start: supply}
  hut: {per_player: true, count: 5, start: supply}
  hall: {per_player: true, count: 3, start: supply}
  marker:
    list:
      - {number: 2, count: 2}
      - {number: 3, count: 3}
      - {number: 4, count: 3}
      - {number: 5, count: 3}
      - {number: 6, count: 3}
      - {number: 7, count: 3}
      - {number: 8, count: 2}
    start: bag
  fog: {start: bag}
  die: {sides: 4, count: 2, start: cup}
  favour:
    table: favours.csv
    holds: {text: text, effect: step}
    start: deck
variables:
  round: 1
  offers_left: 0
  favour_used: no
  per_player:
    goods: {each: crop, start: 0}
    road_length: 0

define:
  road_price: [reed, peat]
  hut_price: [reed, reed, eel, flint]
  hall_price: [peat, peat, flint, flint, eel]
  favour_price: [eel, eel, peat]
  affords(price): all(price as good by player.goods[good] >= count(price where it = good))
  held(p): every(crop) where p.goods[it] > 0
  spare(kind): first(player.supply where type = kind)
  homes(p): corners(fen) where owner = p
  roads(p): edges(fen) where owner = p
  has_room(spot): spot.empty and all(neighbours(spot) by empty)
  # A road goes on from your own buildings and roads, but not past a rival's building.
  road_sites: |
    edges(homes(player) + (corners(roads(player)) where empty)) where empty
  hut_sites: corners(roads(player)) where has_room(it)
  # The most roads that can be walked from a corner, using none twice.
  walk(spot, unused): |
    max(edges(spot) as way where way in unused
        by 1 + walk(first(corners(way) - [spot]), unused - [way])) otherwise 0
  rate: if any(cells(homes(player)) where mere) then 2 else 3
  fog_bank: first(every(fog)).place
  number_on(land): first(land where type = marker).number
  size(home): if top(home).type = hall then 2 else 1
  yield(p, total): |
    let beside = flatten(each(homes(p) + (homes(p) where size(it) = 2) by cells(it)))
    (beside where number_on(it) = total and it != fog_bank).crop
  # In how many of 16 rolls the land beside a corner yields.
  richness(spot): sum(cells(spot) where crop != none and it != fog_bank by 4 - abs(5 - number_on(it)))

setup: |
  move every(fog) to first(fen where mere)
  shuffle [bag, deck]
  deal 1 from bag to fen where not mere

steps:
  first_hut(p): ask p to settle
  pay(price): |
    for good in price: subtract 1 from player.goods[good]
  lay_road(p, way): |
    move first(p.supply where type = road) to way
    set p.road_length = max(corners(roads(p)) by walk(it, roads(p)))
  harvest(total): |
    for p in players:
      for alike in groups(yield(p, total)): say "{p} gathers {count(alike)} {first(alike)}."
    for land in fen where number_on(it) = total and it != fog_bank:
      for home in corners(land) where not empty:
        add size(home) to home.owner.goods[land.crop]

actions:
  settle:
    about: Put a first hut on any corner with no building next to it.
    choose:
      spot: corners(fen) where has_room(it)
    prompts: {spot: Put a hut on a corner}
    says: "{player} settles at {spot}."
    do: |
      move spare(hut) to spot
      ask player for way from edges(spot) where empty "Lay a road from your hut."
      say "{player} lays a road at {way}."
      do lay_road(player, way)
  road:
    about: Build a road, for a reed and a peat.
    choose:
      way: road_sites
    require:
      A road costs a reed and a peat: affords(road_price)
      You have no road left: spare(road)
    prompts: {way: Build a road}
    says: "{player} builds a road at {way}."
    do: |
      do pay(road_price)
      do lay_road(player, way)
  hut:
    about: Build a hut on your road, with no building next to it, for 2 reeds, an eel and a flint.
    choose:
      spot: hut_sites
    require:
      A hut costs 2 reeds, an eel and a flint: affords(hut_price)
      You have no hut left: spare(hut)
    prompts: {spot: Build a hut}
    says: "{player} builds a hut at {spot}."
    do: |
      do pay(hut_price)
      move spare(hut) to spot
  hall:
    about: Turn a hut into a hall, for 2 peat, 2 flints and an eel.
    choose:
      spot: homes(player) where size(it) = 1
    require:
      A hall costs 2 peat, 2 flints and an eel: affords(hall_price)
      You have no hall left: spare(hall)
    prompts: {spot: Turn a hut into a hall}
    says: "{player} turns the hut at {spot} into a hall."
    do: |
      do pay(hall_price)
      move spot to player.supply
      move spare(hall) to spot
  buy_favour:
    about: Draw a favour, for 2 eels and a peat.
    require:
      A favour costs 2 eels and a peat: affords(favour_price)
      No favours are left: not deck.empty
    says: "{player} buys a favour."
    do: |
      do pay(favour_price)
      move top(deck) to player.hand
  use:
    about: Play a favour from your hand.
    choose:
      card: player.hand
    require:
      Only one favour a turn: not favour_used
    prompts: {card: "Use which favour?"}
    says: "{player} uses {card}: {card.text}"
    do: |
      set favour_used = yes
      move card to if card.points > 0 then player.honours else discards
      do card.effect
  barter:
    about: Give the market 3 of one good for 1 of another, or only 2 if you live beside a mere.
    choose:
      give: held(player)
      get: every(crop) - [give]
    require:
      The market wants 3 alike, or 2 beside a mere: player.goods[give] >= rate
    prompts: {give: "Give the market {rate} of which good?", get: "For 1 of which?"}
    says: "{player} barters {rate} {give} for 1 {get}."
    do: |
      subtract rate from player.goods[give]
      add 1 to player.goods[get]
  offer:
    about: Offer the others 1 or 2 of one good for 1 of another. The first to accept trades.
    choose:
      amount: 1..2
      give: held(player) where player.goods[it] >= amount
      get: every(crop) - [give]
    require:
      You have no offer left this turn: offers_left > 0
      Nobody else has any: any(others(player) as rival by get in held(rival))
    prompts: {amount: "How many?", give: "{amount} of which good?", get: "For 1 of which?"}
    says: "{player} offers {amount} {give} for 1 {get}."
    do: |
      subtract 1 from offers_left
      let before = player.goods[get]
      for rival in others(player) where get in held(it):
        ask rival to accept(player, amount, give, get) or decline(player, amount, give, get)
        if player.goods[get] > before: stop
  accept(trader, amount, give, get):
    about: Make the trade that is offered.
    says: "{player} accepts, and gives {trader} 1 {get} for {amount} {give}."
    do: |
      subtract amount from trader.goods[give]
      add amount to player.goods[give]
      subtract 1 from player.goods[get]
      add 1 to trader.goods[get]
  decline(trader, amount, give, get):
    about: Turn the offer down.
    says: "{player} declines {trader}'s offer of {amount} {give} for 1 {get}."
  fog:
    about: Move the fog to other land, which yields nothing while it stays.
    choose:
      land: fen - [fog_bank]
    prompts: {land: Move the fog}
    says: "{player} moves the fog to {land}."
    do: move every(fog) to land
  done:
    about: End your turn. Of each good, all beyond 5 spoils.
    says: "{player} is done."
    do: |
      for good in every(crop) where player.goods[it] > 5:
        say "{player} loses {player.goods[good] - 5} {good} to rot."
        set player.goods[good] = 5
      end turn

turns: |
  for p in players + reversed(players):
    do first_hut(p)
  for home in corners(fen) where not empty:
    for land in cells(home) where not mere:
      add 1 to home.owner.goods[land.crop]
  take turns:
    roll cup
    do harvest(sum(cup.value))
    if not all_different(cup.value):
      ask player to fog
    set offers_left = offers
    set favour_used = no
    repeat:
      ask player to road or hut or hall or buy_favour or use or barter or offer or done

triggers:
  a round is over:
    after: turn ends
    when: player = last(seats)
    do: |
      if round = rounds or any(players by score(it) >= goal): end game
      else: add 1 to round

scoring:
  huts: 2 * count(homes(player) where size(it) = 1)
  halls: 3 * count(homes(player) where size(it) = 2)
  longest road: if player.road_length > max(others(player).road_length + [3]) then 2 else 0
  favours: sum(player.honours.points)

end:
  last round: {}

always:
  nobody owes goods: all(players as p by all(every(crop) by p.goods[it] >= 0))
  buildings keep their distance: |
    all(corners(fen) where not empty by count(it) = 1 and all(neighbours(it) by empty))

bots:
  estimate: |
    let income = sum(homes(player) by size(it) * richness(it))
    let stock = sum(every(crop) by 3 * min(player.goods[it], 2) + 2 * min(player.goods[it], 5))
    let next_hut = max(hut_sites by 12 + richness(it)) otherwise 0
    (30 * score(player) + 4 * income + stock + next_hut + 10 * player.road_length
      + 8 * count(player.hand))

look:
  colours:
    {reed: yellowgreen, peat: peru, eel: mediumaquamarine, flint: silver, mere: skyblue, fog: white}
  symbols: {hut: house, hall: castle, fog: fog, mere: water}
  titles:
    cup: dice
    deck: favours
    road_length: longest road
    buy_favour: buy a favour
    use: use a favour
    done: end turn
  hide: [bag, supply, discards, favour_used, offers_left, points]
  scores: open
  faces:
    favour: {picture: "{art}"}

variants:
  quick-start:
    about: The first huts go on the richest corners by themselves.
    actions: {settle: null}
    steps:
      first_hut(p): |
        let spot = first(best(corners(fen) where has_room(it) by richness(it)))
        move first(p.supply where type = hut) to spot
        do lay_road(p, first(edges(spot) where empty))

tests:
  first huts go round and back, keep their distance, and bring goods: |
    play P1 "settle d3:n"
    refuse P1 "way d1-e"
    play P1 "way d3-ne"
    refuse P2 "settle d3:ne"
    for spot in [corners(d1)[4], corners(a5)[1]]:
      play P2 "settle {spot}"
      play P2 "way {first(edges(spot))}"
    play P1 "settle f1:se"
    move every(marker) where number = 3 to bag
    rig [1, 2]
    play P1 "way f1-e"
    expect each([reed, peat, eel, flint] by P1.goods[it]) = [1, 1, 1, 0]
  a hut takes one good, a hall two, and the fog stops both:
    variants: [quick-start]
    do: |
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      for good in every(crop): set players.goods[good] = 0
      move every(marker) to bag
      deal 1 from bag where number = 5 to [d3, e4]
      move first(P1.supply where type = hut) to "d3:s"
      move first(P2.supply where type = hall) to "d3:n"
      move first(P2.supply where type = hall) to "e4:n"
      move every(fog) to e4
      rig [1, 4]
      play P1 "done"
      expect players.goods[reed] = [1, 2] and P2.goods[peat] = 0
  a double moves the fog:
    variants: [quick-start]
    do: |
      rig [2, 2]
      play P1 "done"
      refuse P2 "done"
      refuse P2 "fog d2"
      play P2 "fog e3"
      expect fog_bank = e3
  roads lead to huts, and huts become halls:
    variants: [quick-start]
    do: |
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      for good in every(crop): set players.goods[good] = 6
      move spare(hut) to "d3:n"
      refuse P1 "road d3-e"
      play P1 "road d3-ne"
      refuse P1 "hut d3:ne"
      refuse P1 "hut d3:se"
      play P1 "road d3-e"
      play P1 "hut d3:se"
      play P1 "hall d3:se"
      refuse P1 "hall d3:se"
      expect each([reed, peat, eel, flint] by P1.goods[it]) = [2, 2, 4, 3] and score(P1) = 2 + 3
      move first(P2.supply where type = hut) to "d3:sw"
      play P1 "road d3-se"
      play P1 "road d3-sw"
      set P1.goods[reed] = 1
      set P1.goods[peat] = 1
      refuse P1 "road c3-se"
      play P1 "road d3-nw"
      refuse P1 "road d3-w"
  the longest road may run round a ring, skips branches, and must beat all others:
    variants: [quick-start]
    do: |
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      for way in edges(d3)[1..3]: do lay_road(P1, way)
      do lay_road(P1, edge_between(d4, e3))
      expect P1.road_length = 3 and score(P1) = 0
      for way in edges(d3)[4..6]: do lay_road(P1, way)
      expect P1.road_length = 7 and score(P1) = 2
      for way in edges(a5) + [edge_between(a4, b4)]: do lay_road(P2, way)
      expect P2.road_length = 7 and score(P1) = 0 and score(P2) = 0
  the market takes three, or two beside a mere, and hoards spoil:
    variants: [quick-start]
    do: |
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      for good in every(crop): set players.goods[good] = 5
      play P1 "barter reed eel"
      refuse P1 "barter reed eel"
      move spare(hut) to "d2:s"
      play P1 "barter reed eel"
      expect P1.goods[reed] = 0 and P1.goods[eel] = 7
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      play P1 "done"
      expect P1.goods[eel] = 5
  an offer goes round until someone accepts, twice a turn:
    variants: [quick-start]
    players: 4
    do: |
      for good in every(crop): set players.goods[good] = 2
      set P2.goods[eel] = 0
      play P1 "offer 1 peat eel"
      play P3 "decline"
      play P4 "decline"
      play P1 "offer 2 reed eel"
      play P3 "accept"
      expect players.goods[reed] = [0, 2, 4, 2] and players.goods[eel] = [3, 0, 1, 2]
      expect waiting = [P1]
      refuse P1 "offer 1 peat eel"
  favours are bought unseen, and used one a turn:
    variants: [quick-start]
    do: |
      for good in every(crop): set players.goods[good] = 2
      move deck where name = "Stone Sluice" to deck
      play P1 "buy_favour"
      refuse P1 "buy_favour"
      move first(deck where name = "Bell Tower") to P1.hand
      play P1 "use Stone Sluice"
      refuse P1 "use Bell Tower"
      expect score(P1) = 4 + 2 and P2.goods[flint] = 3
  each favour does as it says:
    variants: [quick-start]
    do: |
      for p in players: move pieces(homes(p) + roads(p)) to p.supply
      for good in every(crop): set players.goods[good] = 1
      move spare(hut) to "f1:se"
      move every(marker) to bag
      move first(bag where number = 8) to f1
      move deck to P1.hand
      let uses = [
        ["Laden Punt", "good flint"], ["Marsh Light", "fog d1"], ["Ditchers", "way f1-e"],
        ["Second Cut", "total 8"], ["Toll Keeper", "toll eel"]]
      for pair in uses:
        play P1 "use {pair[1]}"
        play first(waiting) "{pair[2]}"
        set favour_used = no
      play P1 "use Harvest Supper"
      expect each([reed, peat, eel, flint] by P1.goods[it]) = [4, 2, 3, 4]
      expect P2.goods[eel] = 1 and count(roads(P1)) = 1
  the round in which the goal is reached is played out:
    variants: [quick-start]
    options: {goal: 10}
    do: |
      move deck where points > 0 to P1.honours
      rig [1, 2]
      play P1 "done"
      play P2 "done"
      expect winners = [P1]
  the sea comes back after the last round:
    variants: [quick-start]
    options: {rounds: 5}
    do: |
      repeat 5 times:
        rig [1, 2, 1, 2]
        for p in players: play p "done"
      expect over
