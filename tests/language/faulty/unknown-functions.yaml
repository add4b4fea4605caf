rulekit: 1
extends: sound.yaml
setup: |
  set round = len(deck)  #! unknown-function len
  set round = random(6)  #! unknown-function random
  set round = summ(deck.value)  #! unknown-function summ
  move deck(1) to table  #! unknown-function deck
