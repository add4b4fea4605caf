rulekit: 1
extends: sound.yaml
pieces:
  card: {every: {value: 1-10}}  #! bad-value 1-10
