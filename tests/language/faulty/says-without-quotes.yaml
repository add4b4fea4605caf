rulekit: 1
extends: sound.yaml
actions:
  lay:
    says: {player} lays {card}. #! yaml-trap {player}
