rulekit: 1
name: Asking
about: Choices, requirements, triggers and every form of ask.
players: 3

zones:
  market: {}
  hand: {per_player: true}
pieces:
  card: {every: {value: 1..4}, label: "C{value}", start: market}
variables:
  movers: {holds: list of players}
  total: 0
steps:
  confirm: ask player to pass
actions:
  pass: {do: add player to movers}
  take:
    choose:
      card: market
    do: |
      move card to player.hand
      add player to movers
  lay:
    choose:
      card: player.hand
    do: move card to market
  bid(least):
    choose:
      amount: least..5
      extra: 0..amount
    require:
      No threes: amount != 3
      Only safe sums: 6 / (amount - 3) != 0 and extra != 1
    do: add amount + extra to total
  grab:
    choose:
      cards: 2..3 of market
    do: move cards to player.hand
  give:
    choose:
      friend: others(player)
      sure: "[yes, no]"
    do: |
      if sure: ask friend to take
      add player to movers
triggers:
  a four needs confirming:
    after: lay
    when: card.value = 4
    do: do confirm
turns: |
  repeat:
    ask P1 to take or lay or bid(2) or grab or give

tests:
  only the actions asked for are legal: |
    refuse P1 "pass"
    refuse P1 "lay C1"
    play P1 "TAKE c1"
    play P1 "lay {top(P1.hand)}"
    expect market.value = [2, 3, 4, 1]
  a choice may depend on parameters and earlier choices: |
    refuse P1 "bid 1 0"
    refuse P1 "bid 2 3"
    play P1 "bid 4 4"
    expect total = 8
  requirements are tested in order: |
    refuse P1 "bid 3 0"
    refuse P1 "bid 4 1"
  a set is typed in any order: |
    refuse P1 "grab C1"
    refuse P1 "grab C1 C1"
    refuse P1 "grab C1 C2 C3 C4"
    play P1 "grab C4 C1"
    expect sorted(P1.hand.value) = [1, 4]
  player is the mover of the innermost action: |
    play P1 "give P3 yes"
    expect waiting = [P3]
    play P3 "take C2"
    expect movers = [P3, P1] and P3.hand.value = [2]
  a trigger sees the arguments and may ask: |
    move market to P1.hand
    play P1 "lay C3"
    refuse P1 "pass"
    play P1 "lay C4"
    refuse P1 "lay C1"
    play P1 "pass"

variants:
  fallback:
    turns: |
      repeat:
        ask P1 to lay otherwise take otherwise pass
    tests:
      otherwise offers an action only if the earlier ones have no move: |
        refuse P1 "pass"
        play P1 "take C1"
        refuse P1 "take C2"
        move [market, P1.hand] to P2.hand
        play P1 "pass"
  if able:
    turns: |
      ask P1 to lay if able
      eliminate P2
      ask P2 to pass
      ask P3 to pass
    tests:
      a player without a move is skipped, and so is one who is out: expect waiting = [P3]
  sealed:
    turns: |
      ask players together to take
      ask players together to lay if able
    triggers: {a four needs confirming: null}
    tests:
      sealed moves wait for everyone and run in seat order: |
        play P3 "take C1"
        play P1 "take C2"
        refuse P1 "take C3"
        expect waiting = [P2] and count(market) = 4
        play P2 "take C3"
        expect movers = [P1, P2, P3]
      a sealed move that is no longer legal lapses: |
        play P3 "take C1"
        play P2 "take C1"
        play P1 "take C2"
        expect movers = [P1, P2] and P3.hand.empty and waiting = [P1, P2]
  race:
    turns: |
      ask others(P1) in a race to take until count(movers) = 3
      ask players in a race to take
    tests:
      a race goes by arrival, until its condition holds or nobody can move: |
        refuse P1 "take C1"
        play P3 "take C1"
        refuse P2 "take C1"
        play P3 "take C2"
        play P2 "take C3"
        expect movers = [P3, P3, P2] and waiting = [P1, P2, P3]
        play P1 "take C4"
        expect over
