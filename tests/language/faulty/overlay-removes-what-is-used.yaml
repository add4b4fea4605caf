rulekit: 1
extends: sound.yaml
variables:
  round: null
# file: sound.yaml
rulekit: 1
name: Base
players: 2
variables: {round: 0}
actions: {pass: {}}
turns: |
  add 1 to round  #! unknown-name round
  ask P1 to pass
