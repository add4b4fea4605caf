rulekit: 1
extends: sound.yaml
setup: |
  shuffle deck
    shuffle table  #! indentation shuffle
  if round = 1:  #! indentation if
  shuffle deck
  if round = 2:
      shuffle deck
    shuffle table  #! indentation shuffle
