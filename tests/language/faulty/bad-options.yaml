rulekit: 1
extends: sound.yaml
players: 4-2  #! bad-value 4
options:
  goal: {default: 20, from: 5..10}  #! bad-value 20
  speed: {from: [slow, fast]}  #! missing-key speed
  size: {default: 3, from: many}  #! bad-value many
