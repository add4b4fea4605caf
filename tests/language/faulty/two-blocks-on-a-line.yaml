rulekit: 1
extends: sound.yaml
setup: |
  for p in players: if p.gold = 0: add 1 to p.gold  #! syntax if
