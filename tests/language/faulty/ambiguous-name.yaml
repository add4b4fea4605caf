rulekit: 1
extends: sound.yaml
variables:
  value: 2
setup: move deck where value = 2 to table  #! ambiguous-name value
