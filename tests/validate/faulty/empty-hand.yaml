rulekit: 1
name: Empty hand
players: 2-4
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {value: 1..9}, start: deck}
setup: |
  shuffle deck
  deal 3 from deck to players.hand
actions:
  lay:
    choose:
      card: player.hand
    do: move card to table
turns: |
  repeat 3 times:
    for p in players:
      ask p to lay  # expect no-legal-move
