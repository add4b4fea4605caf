rulekit: 1
extends: sound.yaml
actions:
  take:
    choose: table  #! wrong-shape table
    do: move card to player.hand
setup: ask P1 to take if able
