rulekit: 1
name: Kalah
about: |
  P1 has the bottom houses and the store on the right. Empty one of your houses and sow its seeds
  anticlockwise, skipping your opponent's store. End in your store to go again, or in an empty house
  of yours to capture the seeds opposite. When one side is bare, whoever has more seeds wins.
players: 2

options:
  seeds: {default: 4, from: 1..6, help: Seeds in each house at the start}

boards:
  board:
    map: |2
       oooooo
      O      O
       oooooo
    legend:
      o: {pit: house}
      O: {pit: store}
pieces:
  seed: {count: 12 * seeds, start: board where pit = house}

define:
  houses(p): if p = P1 then [b1, c1, d1, e1, f1, g1] else [g3, f3, e3, d3, c3, b3]
  store_of(p): if p = P1 then h2 else a2
  opposite(house): first(houses(left_of(player)) where column = house.column)
  captures(house): count(house) = 1 and not opposite(house).empty
  route_from(house): |
    let lap = houses(player) + [store_of(player)] + houses(left_of(player))
    let start = position(house, lap)
    each(0..12 by lap[(start + it) mod 13 + 1])

actions:
  sow:
    about: Sow the seeds of one of your houses.
    choose:
      house: houses(player)
    require:
      That house is empty: not house.empty
    prompts: {house: Sow one of your houses}
    says: "{player} sows {count(house)} from {house}."
    do: |
      let route = route_from(house)
      let last_pit = route[(count(house) - 1) mod 13 + 1]
      deal count(house) from house to route
      if last_pit = store_of(player):
        say "The last seed falls in the store, so {player} goes again."
        next turn goes to player
      else if last_pit in houses(player) and captures(last_pit):
        say "The last seed captures {count(opposite(last_pit))} from {opposite(last_pit)}."
        move [last_pit, opposite(last_pit)] to store_of(player)

turns: |
  take turns:
    ask player to sow

scoring:
  in store: count(store_of(player))
  in houses: count(pieces(houses(player)))

end:
  a bare side:
    when: any(players by all(houses(it) by empty))

bots:
  estimate: count(store_of(player))

look:
  symbols: {house: ·, store: "0", seed: "1"}

variants:
  empty-capture:
    about: A last seed in an empty house of yours goes to your store even with nothing opposite.
    define:
      captures: count(house) = 1
    tests:
      a lone seed is captured: |
        move [f1, f3] to a2
        play P1 "sow b1"
        expect count(h2) = 1

tests:
  seeds are sown one by one: |
    play P1 "sow f1"
    expect each(houses(P1) by count(it)) = [4, 4, 4, 4, 0, 5]
    expect count(h2) = 1
    expect each(houses(P2) by count(it)) = [5, 5, 4, 4, 4, 4]
    expect waiting = [P2]
  ending in your store earns another turn: |
    play P1 "sow d1"
    expect waiting = [P1]
    refuse P1 "sow d1"
    refuse P1 "sow d3"
  ending in an empty house captures the seeds opposite: |
    move f1 to a2
    play P1 "sow b1"
    expect count(h2) = 5 and f3.empty
  nothing is captured from an empty house: |
    move [f1, f3] to a2
    play P1 "sow b1"
    expect h2.empty
  a full lap skips the other store and ends where it began: |
    move [c1, d1] to b1
    move top(e1) to b1
    play P1 "sow b1"
    expect a2.empty
    expect count(h2) = 7
  seeds left in houses count for their side: |
    move [b1, c1, d1, e1, f1] to h2
    play P1 "sow g1"
    expect score(P1) = 21 and score(P2) = 27
    expect winners = [P2]
