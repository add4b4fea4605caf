rulekit: 1
extends: sound.yaml
setup: |
  shuffle dekc  #! unknown-name dekc
  add 1 to gold  #! unknown-name gold
  shuffle hand  #! unknown-name hand
  set round = value  #! unknown-name value
  set round = it  #! unknown-name it
  if deck.empty = true: shuffle deck  #! unknown-name true
  set total = 0  #! unknown-name total
  eliminate P3  #! unknown-name P3
