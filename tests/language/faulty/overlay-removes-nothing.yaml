rulekit: 1
extends: sound.yaml
scoring:
  gould: null  #! nothing-to-remove gould
