rulekit: 1
extends: sound.yaml
setup: |
  set round = top(deck).valeu  #! unknown-attribute valeu
  shuffle P1.hnad  #! unknown-attribute hnad
  set round = deck.count  #! unknown-attribute count
  shuffle P1.deck  #! unknown-attribute deck
  set round = P1.round  #! unknown-attribute round
  set round = round.value  #! unknown-attribute value
