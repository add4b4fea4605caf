rulekit: 1
extends: sound.yaml
end:
  time: {}
  rich: {winners: P1}  #? no-effect rich
