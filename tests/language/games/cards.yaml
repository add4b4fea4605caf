rulekit: 1
name: Cards
about: Steps and rules that pieces carry, and choices that need no action.
players: 2

zones:
  box: {}
  hand: {per_player: true, seen_by: owner}
  field: {per_player: true}
pieces:
  card:
    holds: {effect: step, boost(other): rule, worth: rule, tags: list of words}
    start: box
    list:
      - {name: Coin, tags: [money], effect: add 1 to player.gold, worth: 1, count: 3}
      - {name: Hoard, tags: [money], worth: count(this.place where money in tags)}
      - {name: Banner, boost: if other != this then 2 else 0}
      - name: Echo
        tags: [action]
        effect: |
          ask player for card from player.hand if willing "Echo what, {player}?"
          move card to player.field
          repeat 2 times: do card.effect
        count: 2
      - name: Raid
        tags: [action]
        effect: |
          ask left_of(player) for losses from 2 of left_of(player).hand
          move losses to box
      - name: Sieve
        effect: |
          ask player for spares from 0..2 of player.hand
          add count(spares) to player.gold
      - name: Tithe
        effect: |
          ask player for gifts from 2 of player.hand if willing
          ask player for coin from player.hand where money in tags
          add count(gifts) to player.gold
          if coin: add 10 to player.gold
      - {name: Nap, effect: end turn}
variables:
  per_player: {gold: 0, finished: 0}
steps:
  give(p, names): |
    for n in names: move top(box where name = n) to p.hand
  cast(p, name): |
    do give(p, [name])
    expect waiting = [p]
    play p "play {name}"
actions:
  play:
    choose: {card: player.hand}
    do: |
      move card to player.field
      do card.effect
  pass: {}
turns: |
  take turns:
    ask player to play or pass
    add 1 to player.finished
scoring:
  worth: sum(player.field.worth) + sum(player.field as c by sum(player.field by boost(c)))

tests:
  a piece runs its own step, and a blank does nothing: |
    do give(P1, [Coin, Banner])
    play P1 "play Coin"
    play P2 "pass"
    play P1 "play Banner"
    expect P1.gold = 1 and waiting = [P2]
  a step may make a test's moves: |
    do cast(P1, Coin)
    do cast(P2, Coin)
    expect players.gold = [1, 1]
  a rule knows its piece, and a blank gives none: |
    move box where name in [Coin, Hoard, Banner] to P1.field
    expect P1.field.worth = [1, 1, 1, 4, none] and top(P1.field).boost(first(P1.field)) = 2
    expect score(P1) = 7 + 8 and top(P2.field).worth = none
  without its values, a rule tells whether it is blank: |
    expect (box where boost).name = [Banner] and count(box where effect = none) = 2
  a step may lead back to itself: |
    do give(P1, [Echo, Echo, Coin, Coin])
    play P1 "play Echo"
    play P1 "card Echo"
    play P1 "card Coin"
    play P1 "card Coin"
    expect P1.gold = 4 and waiting = [P2]
  whoever may skip is asked even with nothing to choose: |
    do give(P1, [Echo])
    play P1 "play Echo"
    expect waiting = [P1]
    play P1 "skip"
    expect waiting = [P2]
  another player chooses a set: |
    do give(P1, [Raid])
    do give(P2, [Coin, Coin, Hoard])
    play P1 "play Raid"
    refuse P2 "losses Coin"
    play P2 "losses Hoard Coin"
    expect P2.hand.name = [Coin]
  with too few for a set, all are taken: |
    do give(P1, [Raid])
    do give(P2, [Hoard])
    play P1 "play Raid"
    expect P2.hand.empty and P1.finished = 1
  with no candidate nobody is asked: |
    do give(P1, [Sieve])
    play P1 "play Sieve"
    expect P1.finished = 1
  a set may be empty: |
    do give(P1, [Sieve, Coin])
    play P1 "play Sieve"
    play P1 "spares"
    expect P1.gold = 0 and P1.finished = 1
  beside skip, too few are offered as they are: |
    do give(P1, [Tithe, Banner])
    play P1 "play Tithe"
    refuse P1 "gifts"
    play P1 "gifts Banner"
    expect P1.gold = 1 and P1.finished = 1
  a step may end the turn: |
    do give(P1, [Nap])
    play P1 "play Nap"
    expect P1.finished = 0 and waiting = [P2]
