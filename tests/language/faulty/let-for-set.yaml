rulekit: 1
extends: sound.yaml
setup: |
  let bonus = 0
  if round = 0:
    let bonus = 5  #? unused bonus
  set round = bonus
