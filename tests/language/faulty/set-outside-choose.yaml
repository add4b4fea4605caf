rulekit: 1
extends: sound.yaml
setup: move 2 of deck to table  #! syntax of
