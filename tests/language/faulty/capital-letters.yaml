rulekit: 1
extends: sound.yaml
setup: |
  Shuffle deck  #! syntax Shuffle
  If round = 1 and round = 2:  #! syntax If
    shuffle Deck  #! unknown-name Deck
  if round = 1 AND round = 2: shuffle deck  #! syntax AND
  set p1.gold = 1  #! unknown-name p1
