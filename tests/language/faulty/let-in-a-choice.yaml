rulekit: 1
extends: sound.yaml
actions:
  lay:
    choose:
      card: |
        let mine = player.hand  #! syntax let
        mine
