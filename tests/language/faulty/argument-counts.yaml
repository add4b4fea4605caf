rulekit: 1
extends: sound.yaml
define:
  worth(c): c.value
steps:
  pay(p, n): subtract n from p.gold
setup: |
  set round = worth()  #! argument-count worth
  set round = count(deck, table)  #! argument-count count
  do pay(P1)  #! argument-count pay
  ask P1 to lay(3)  #! argument-count lay
  set round = count(deck by value)  #! argument-count count
