rulekit: 1
extends: sound.yaml
variables:
  lives: 3
  lives: 4  #! duplicate-key lives
define:
  held(p): p.hand
  held(p, k): p.hand  #! duplicate-key held
