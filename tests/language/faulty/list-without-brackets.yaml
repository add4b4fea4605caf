rulekit: 1
extends: sound.yaml
pieces:
  card:
    every:
      suit: clubs, hearts  #! bad-value clubs
setup: move deck where suit = hearts to table
