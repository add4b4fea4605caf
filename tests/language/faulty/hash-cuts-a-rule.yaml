rulekit: 1
extends: sound.yaml
setup: say "You are #1"  #! yaml-trap #1
