# Blind picks from a hand and a race, where a saved game could most easily part from the counted one.
rulekit: 1
name: Old Maid
players: 3
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  pile: {per_player: true}
pieces:
  card: {every: {value: 1..15}, start: deck}
setup: |
  shuffle deck
  deal 5 from deck to players.hand
actions:
  steal:
    choose:
      card: left_of(player).hand
    do: move card to player.pile
  dump:
    choose:
      card: player.hand
    do: move card to player.pile
turns: |
  repeat 2 times:
    for p in players:
      ask p to steal
  ask players in a race to dump until any(players by it.hand.empty)
scoring:
  cards: sum(player.pile.value)
