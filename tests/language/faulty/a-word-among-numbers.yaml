rulekit: 1
extends: sound.yaml
pieces:
  card: {every: {value: [1, 2, l0]}}
actions:
  lay:
    do: add card.value to player.gold  #! wrong-type card
