rulekit: 1
extends: sound.yaml
setup: |
  for n in 3: shuffle deck  #! wrong-type 3
  set round = count([1, P1])  #! wrong-type P1
  set round = sum(deck)  #! wrong-type deck
  move best(deck) to table  #! wrong-type deck
  move deck[0] to table  #! bad-value 0
