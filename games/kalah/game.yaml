rulekit: 1
name: Kalah
about: |
  Empty one of your houses and sow its seeds one by one: along your side, into your store and on
  along your opponent's side. End in your store to go again. End in an empty house of yours to
  capture the seeds opposite. When one side is bare, whoever has more seeds wins.
players: 2

options:
  width: {default: 6, from: 3..8, help: Houses on each side}
  seeds: {default: 4, from: 1..6, help: Seeds in each house at the start}

zones:
  houses: {per_player: true, count: width}
  store: {per_player: true}
pieces:
  seed: {count: 2 * width * seeds, start: "P1.houses + P2.houses"}

define:
  opponent: left_of(player)
  route(n): |
    let onward = each(n + 1..width by player.houses[it])
    onward + [player.store] + opponent.houses + (player.houses - onward)
  opposite(house): opponent.houses[width + 1 - position(house, player.houses)]
  captures(house): house in player.houses and count(house) = 1 and not opposite(house).empty

actions:
  sow:
    about: Sow the seeds of a house. The highest number is next to your store.
    choose:
      house: 1..width
    require:
      That house is empty: not player.houses[house].empty
    do: |
      let handful = count(player.houses[house])
      let pits = route(house)
      let last_pit = pits[(handful - 1) mod count(pits) + 1]
      deal handful from pieces([player.houses[house]]) to pits
      if last_pit = player.store:
        next turn goes to player
      else if captures(last_pit):
        move [last_pit, opposite(last_pit)] to player.store

turns: |
  take turns:
    ask player to sow

scoring:
  in store: count(player.store)
  in houses: count(pieces(player.houses))

end:
  a bare side:
    when: any(players by all(houses by empty))

bots:
  estimate: count(player.store)

variants:
  empty_capture:
    about: A last seed in an empty house of yours goes to your store even with nothing opposite.
    define:
      captures: house in player.houses and count(house) = 1
    tests:
      a lone seed is captured: |
        move [P1.houses[5], P2.houses[2]] to P2.store
        play P1 "sow 1"
        expect count(P1.store) = 1

tests:
  seeds are sown one by one: |
    play P1 "sow 5"
    expect each(P1.houses by count(it)) = [4, 4, 4, 4, 0, 5]
    expect count(P1.store) = 1
    expect each(P2.houses by count(it)) = [5, 5, 4, 4, 4, 4]
    expect waiting = [P2]
  ending in your store earns another turn: |
    play P1 "sow 3"
    expect waiting = [P1]
    refuse P1 "sow 3"
  ending in an empty house captures the seeds opposite: |
    move P1.houses[5] to P2.store
    play P1 "sow 1"
    expect count(P1.store) = 5 and P2.houses[2].empty
  nothing is captured from an empty house: |
    move [P1.houses[5], P2.houses[2]] to P2.store
    play P1 "sow 1"
    expect P1.store.empty
  a full lap skips the other store and ends where it began: |
    move [P1.houses[2], P1.houses[3]] to P1.houses[1]
    move top(P1.houses[4]) to P1.houses[1]
    play P1 "sow 1"
    expect P2.store.empty
    expect count(P1.store) = 7
  seeds left in houses count for their side: |
    move P1.houses - [P1.houses[6]] to P1.store
    play P1 "sow 6"
    expect score(P1) = 21 and score(P2) = 27
    expect winners = [P2]
