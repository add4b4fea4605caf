rulekit: 1
extends: sound.yaml
setup: |
  if deck: shuffle deck  #! wrong-type deck
  if round: shuffle deck  #! wrong-type round
  if top(deck).suit = clubs or hearts: shuffle deck  #! wrong-type hearts
  if round = 1 or 2: shuffle deck  #! wrong-type 2
  if top(deck) > top(table): shuffle deck  #! wrong-type top
  if top(deck) = hearts: shuffle deck  #! wrong-type hearts
  if deck.suit = hearts: shuffle deck  #! wrong-type hearts
  if deck > 3: shuffle deck  #! wrong-type deck
