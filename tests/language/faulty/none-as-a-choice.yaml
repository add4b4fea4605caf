rulekit: 1
extends: sound.yaml
actions:
  lay:
    choose:
      target: others(player) + [none]  #? no-effect none
