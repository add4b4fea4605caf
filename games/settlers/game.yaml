# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Fenfolk
about: |
  Settle a marsh before the sea comes back. Each turn two four-sided dice name the land that yields:
  a hut beside it gets one of its goods, and a hall two. On a double you then move the fog, under
  which nothing grows. Trade, build roads, huts and halls, and buy favours. A hut is worth 1 point,
  a hall 3, and a road longer than any other 2. The round in which someone reaches the goal is the
  last, and the most points win.
players: 2-4

options:
  goal: {default: 12, from: 6..16, help: The points that make a round the last}
  rounds: {default: 25, from: 5..60, help: The rounds before the sea comes back}
  offers: {default: 2, from: 0..5, help: How many offers a player may make in a turn}

boards:
  fen:
    hexes: yes
    with: [edges, corners]
    map: |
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
  # In how many of 16 rolls the land beside a corner yields.
  richness(spot): sum(cells(spot) where crop != none and it != fog_bank by 4 - abs(5 - number_on(it)))

setup: |
  move every(fog) to first(fen where mere)
  shuffle [bag, deck]
  deal 1 from bag to fen where not mere

steps:
  pay(price): |
    for good in price: subtract 1 from player.goods[good]
  lay_road(way): |
    move spare(road) to way
    let network = roads(player)
    set player.road_length = max(corners(network) by walk(it, network))
  harvest(total): |
    for land in fen where number_on(it) = total and it != fog_bank:
      for home in corners(land) where not empty:
        add size(home) to home.owner.goods[land.crop]

actions:
  settle:
    about: Put a first hut on any corner with no building next to it.
    choose:
      spot: corners(fen) where has_room(it)
    do: |
      move spare(hut) to spot
      ask player for way from edges(spot) where empty "Lay a road from your hut."
      do lay_road(way)
  road:
    about: Build a road, for a reed and a peat.
    choose:
      way: road_sites
    require:
      A road costs a reed and a peat: affords(road_price)
      You have no road left: spare(road)
    do: |
      do pay(road_price)
      do lay_road(way)
  hut:
    about: Build a hut on your road, with no building next to it, for 2 reeds, an eel and a flint.
    choose:
      spot: hut_sites
    require:
      A hut costs 2 reeds, an eel and a flint: affords(hut_price)
      You have no hut left: spare(hut)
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
    do: |
      do pay(hall_price)
      move spot to player.supply
      move spare(hall) to spot
  buy_favour:
    about: Draw a favour, for 2 eels and a peat.
    require:
      A favour costs 2 eels and a peat: affords(favour_price)
      No favours are left: not deck.empty
    do: |
      do pay(favour_price)
      move top(deck) to player.hand
  use:
    about: Play a favour from your hand.
    choose:
      card: player.hand
    require:
      Only one favour a turn: not favour_used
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
    do: |
      subtract 1 from offers_left
      say "{player} offers {amount} {give} for 1 {get}."
      let before = player.goods[get]
      for rival in others(player) where get in held(it):
        ask rival to accept(player, amount, give, get) or decline
        if player.goods[get] > before: stop
  accept(trader, amount, give, get):
    about: Make the trade that is offered.
    do: |
      subtract amount from trader.goods[give]
      add amount to player.goods[give]
      subtract 1 from player.goods[get]
      add 1 to trader.goods[get]
  decline:
    about: Turn the offer down.
  fog:
    about: Move the fog to other land, which yields nothing while it stays.
    choose:
      land: fen - [fog_bank]
    do: move every(fog) to land
  done:
    about: End your turn. Of each good, all beyond 5 spoils.
    do: |
      for good in every(crop) where player.goods[it] > 5:
        set player.goods[good] = 5
      end turn

turns: |
  for p in players + reversed(players):
    ask p to settle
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
  huts: count(homes(player) where size(it) = 1)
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
    (40 * score(player) + 4 * income + stock + next_hut + 10 * player.road_length
      + 14 * count(player.hand))

look:
  colours: {reed: yellowgreen, peat: peru, eel: mediumaquamarine, flint: silver, mere: skyblue}
  symbols: {hut: house, hall: castle, fog: ☁}
