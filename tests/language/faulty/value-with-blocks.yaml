rulekit: 1
extends: sound.yaml
define:
  bonus: |
    if round = 1:  #! syntax :
      2
    else:
      3
