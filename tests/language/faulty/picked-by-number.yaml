rulekit: 1
extends: sound.yaml
variables:
  stock: {each: [wood, clay], start: 0}
setup: |
  set stock[1] = 3  #! not-a-variable stock[1]
  set round = fingerprint()  #! argument-count fingerprint
