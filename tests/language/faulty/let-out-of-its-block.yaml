rulekit: 1
extends: sound.yaml
setup: |
  if round = 0:
    let n = 1
    set round = n
  set round = n  #! unknown-name n
