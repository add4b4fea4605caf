rulekit: 1
name: Peeking choice
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {value: 1..12}, start: deck}
setup: |
  shuffle deck
  deal 3 from deck to players.hand
actions:
  lay:
    choose:
      side: [left, right]
      card: player.hand where value > top(deck).value  # expect unseen-front
    do: move card to table
  pass: {}
turns: |
  repeat 2 times:
    for p in players:
      ask p to lay otherwise pass
