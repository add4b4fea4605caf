rulekit: 1
name: Sound
about: The game that most files under faulty/ spoil.
players: 2

zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {suit: [clubs, hearts], value: 1..3}, start: deck}
variables:
  round: 0
  per_player:
    gold: 0
actions:
  lay:
    choose:
      card: player.hand
    do: |
      move card to table
      add card.value to player.gold
turns: |
  deal 3 from deck to players.hand
  take turns until round = 6:
    ask player to lay
    add 1 to round
scoring:
  gold: player.gold
