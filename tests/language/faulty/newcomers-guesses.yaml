rulekit: 1
extends: sound.yaml
pieces:
  pawn: {per_player: true, start: table}
setup: |
  swap P1.hand and P2.hand  #! syntax swap
  move P1.pawns to table  #! unknown-attribute pawns
  shuffle right_of(P1).hand  #! unknown-function right_of
  ask next player to lay  #! syntax next
  eliminate worst(players by [hand.value, gold])  #! wrong-type hand
