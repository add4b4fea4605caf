rulekit: 1
extends: sound.yaml
variables:
  table: 0  #! duplicate-name table
actions:
  Lay: {}  #! duplicate-name Lay
setup: ask P1 to lay or lay  #! duplicate-name lay
