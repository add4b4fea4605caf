rulekit: 1
name: Peeking requirement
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
      card: player.hand
    require:
      Keep your aces: card.value > 1
      It must beat the deck: card.value > top(deck).value  # expect unseen-front
    do: move card to table
  pass: {}
turns: |
  repeat 2 times:
    for p in players:
      ask p to lay otherwise pass
