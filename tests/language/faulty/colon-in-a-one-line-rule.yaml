rulekit: 1
extends: sound.yaml
setup: if round = 0: shuffle deck  #! yaml-trap : shuffle
