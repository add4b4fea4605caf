rulekit: 1
extends: sound.yaml
setup: |
  move top(deck)  #! syntax )
  set round = 1 +  #! syntax +
  shuffle deck
  move top(deck) to  #! syntax o
  if round = 1:
    shuffle deck
