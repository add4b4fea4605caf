rulekit: 1
extends: sound.yaml
end:
  done: {when: round = max(3, 4)}  #! yaml-trap 4)
