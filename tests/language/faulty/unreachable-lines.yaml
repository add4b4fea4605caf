rulekit: 1
extends: sound.yaml
actions:
  lay:
    do: |
      move card to table
      end turn
      add 1 to player.gold  #? no-effect add
