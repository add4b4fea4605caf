rulekit: 1
extends: sound.yaml
define:
  low: [1, 2] + [3]  #! yaml-trap [1
