rulekit: 1
extends: sound.yaml
options:
  goal: 10
setup: |
  set goal = 5  #! not-a-variable goal
  set top(deck).value = 5  #! not-a-variable top
  set top(deck).place = table  #! not-a-variable top
  for n in 1..3: add 1 to n  #! not-a-variable n
  add top(deck) to table  #! not-a-variable table
