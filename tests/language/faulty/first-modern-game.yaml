rulekit: 1
extends: sound.yaml
variables:
  row: {holds: list of pieces}
setup: |
  if round = 0: swap P1.hand with P2.hand  #! syntax swap
  rotate P1.hand + P2.hand  #! wrong-type P1
  ask P1 to lay, lay  #! syntax ,
  ask P1 for challenge "Do you?"  #! syntax "Do
  reset round, row  #! syntax ,
  move deck where label = 5S to table  #! syntax 5S
  if hearts in P1.hand: shuffle deck  #! wrong-type hearts
  say "{every(suit) where suit != hearts}"  #! unknown-name suit !=
  move top(deck) to row  #! wrong-type row
  shuffle opponent.hand  #! unknown-name opponent
  move deck[-2..-1] to table  #! bad-value -1
