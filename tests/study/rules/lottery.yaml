# Fair in every seat, with ties, and with trinkets that have nothing to do with winning.
rulekit: 1
name: Lottery
players: 2-4
options:
  head_start: 0
  turns_each: {default: 2, from: 1..4}
zones:
  bag: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
pieces:
  trinket: {every: {number: 1..8}, start: bag}
variables:
  per_player: {points: 0}
setup: |
  shuffle bag
  deal 2 from bag to players.hand
actions:
  pick:
    choose: {amount: 1..3}
    do: add amount to player.points
turns: |
  repeat turns_each times:
    ask players together to pick
scoring:
  picked: player.points
  bonus: if player = P1 then head_start else 0
variants:
  seat-for-a-trinket:
    scoring:
      bonus: 10 * count(player.hand where number = 1)
