rulekit: 1
extends: sound.yaml
setup: |
  let n = count(deck) %% 2  #! syntax %
  set round = n
  m = 3  #! syntax m
  set round = m
