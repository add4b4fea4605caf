rulekit: 1
extends: sound.yaml
actions:
  lay:
    require:
      card.value > 1: The card is too low  #! syntax The
