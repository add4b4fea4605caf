rulekit: 1
extends: sound.yaml
options:
  goal: 10  #? unused goal
zones:
  attic: {}  #? unused attic
define:
  spare: 1  #? unused spare
