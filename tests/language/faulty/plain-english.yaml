rulekit: 1
extends: sound.yaml
setup: |
  set round to 1  #! syntax to
  shuffle the deck  #! syntax the
  move top(deck) into table  #! syntax into
  deal 3 cards from deck to table  #! syntax cards
  for each p in players:  #! syntax each
    add 1 to p.gold
  add 1 to P1's gold  #! syntax 's
  draw 2 from deck  #! syntax draw
  repeat 3:  #! syntax :
    shuffle deck
