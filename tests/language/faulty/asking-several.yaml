rulekit: 1
extends: sound.yaml
turns: ask players to lay  #! wrong-type players
