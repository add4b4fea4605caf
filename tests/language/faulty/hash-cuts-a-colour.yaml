rulekit: 1
extends: sound.yaml
look:
  colours:
    hearts: #ff0000  #! missing-value hearts
