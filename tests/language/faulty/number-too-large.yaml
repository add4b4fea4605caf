rulekit: 1
extends: sound.yaml
setup: set round = 10000000000000000  #! number-too-large 1
