rulekit: 1
extends: sound.yaml
define:
  wealth(p): p.gold  #! unknown-attribute gold
setup: set round = wealth(P1) + wealth(top(deck))
