rulekit: 1
extends: sound.yaml
steps:
  discard: move card to table  #! wrong-type card
actions:
  lay:
    do: do discard
