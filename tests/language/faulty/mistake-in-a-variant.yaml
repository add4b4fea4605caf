rulekit: 1
extends: sound.yaml
variants:
  quick:
    setup: set rund = 3  #! unknown-name rund
