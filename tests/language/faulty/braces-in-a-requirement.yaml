rulekit: 1
extends: sound.yaml
actions:
  lay:
    require:
      "Wait until after round {round}": round >= 0  #? no-effect {round}
