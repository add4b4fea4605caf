rulekit: 1
name: Hearts
about: |
  Pass three cards, then play thirteen tricks, following suit if you can. Each heart that you take
  costs a point and the queen of spades thirteen. Take them all to shoot the moon, and everyone
  else gets the 26 points instead. The fewest points win.
players: 4

options:
  passing: {default: yes, help: Whether three cards are passed before play}
  queen_breaks_hearts: {default: yes, help: Whether hearts may be led once the queen has fallen}

zones:
  deck: {seen_by: nobody}
  table: {}
  hand: {per_player: true, seen_by: owner}
  passed: {per_player: true, seen_by: owner}
  played: {per_player: true}
  taken: {per_player: true}
pieces:
  card:
    every: {suit: [C, D, S, H], rank: [2..10, J, Q, K, A]}
    label: "{rank}{suit}"
    start: deck
  pass_die: {sides: [left, across, right, keep], start: table}
variables:
  leader: {holds: player}
  broken: no
  per_player:
    points: 0

define:
  directions: [left, across, right, keep]
  penalty(card): if card.suit = H then 1 else if card.suit = S and card.rank = Q then 13 else 0
  trick: pieces(players.played)
  led: top(leader.played).suit
  first_trick: count(player.hand) = 13

actions:
  pass:
    choose:
      cards: 3 of player.hand
    do: move cards to player.passed
  play:
    choose:
      card: player.hand
    require:
      Follow suit if you can: card.suit = led or led not in player.hand.suit
      The two of clubs opens: player != leader or not first_trick or card.label = "2C"
      No points on the first trick: |
        not first_trick or penalty(card) = 0 or all(player.hand by penalty(it) > 0)
      Hearts are not broken yet: |
        player != leader or broken or card.suit != H or all(player.hand by suit = H)
    do: |
      move card to player.played
      if card.suit = H or (queen_breaks_hearts and penalty(card) > 0):
        set broken = yes

steps:
  play_deal(direction): |
    move players.taken to deck
    shuffle deck
    deal 13 from deck to players.hand
    if passing and direction != keep:
      say "Pass three cards {direction}."
      ask players together to pass
      for p in players:
        move p.passed to others(p)[position(direction, directions)].hand
    set broken = no
    set leader = first(players where "2C" in hand.label)
    repeat 13 times:
      for p in [leader] + others(leader):
        ask p to play
      set leader = first(best(trick where suit = led by rank)).owner
      move trick to leader.taken
    for p in players:
      let cost = sum(p.taken by penalty(it))
      if cost = 26:
        say "{p} shoots the moon!"
        add 26 to others(p).points
      else:
        add cost to p.points

turns: |
  roll table
  do play_deal(top(table).value)

scoring:
  points: -player.points

end:
  last trick played: {}

always:
  a deal gives out 26 points, or 78 after a moon: sum(players.points) mod 26 = 0

bots:
  estimate: -player.points - sum(player.taken by penalty(it))

look:
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  to_100:
    about: Deals go on until someone has 100 points. Cards go left, right, across, and then stay.
    options:
      limit: {default: 100, from: 25..200, help: The points that end the game}
    zones: {table: null}
    pieces: {pass_die: null}
    turns: |
      repeat:
        for direction in [left, right, across, keep]:
          do play_deal(direction)
          if max(players.points) >= limit:
            end game
