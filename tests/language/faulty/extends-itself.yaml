rulekit: 1
extends: game.yaml  #! cycle game
