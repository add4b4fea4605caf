rulekit: 1
extends: sound.yaml
setup: |
  if round = 1: stop  #! misplaced-statement stop
  if round = 2: end turn  #! misplaced-statement end
  next turn goes to P1  #! misplaced-statement next
  expect round = 0  #! misplaced-statement expect
