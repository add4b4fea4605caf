rulekit: 1
extends: sound.yaml
zones:
  pile: {}  #! bad-character  
