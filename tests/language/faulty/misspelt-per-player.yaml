rulekit: 1
extends: sound.yaml
variables:
  per_players:  #! unknown-key per_players
    lives: 3
setup: subtract 1 from P1.lives
