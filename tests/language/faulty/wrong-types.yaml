rulekit: 1
extends: sound.yaml
setup: |
  set round = deck  #! wrong-type deck
  set round = deck.value  #! wrong-type deck
  set round = "three"  #! wrong-type "three"
  move round to table  #! wrong-type round
  move top(deck) to P1  #! wrong-type P1
  move deck to players.hand  #! wrong-type players
  deal 1 from deck to players  #! wrong-type players
  set round = none  #! wrong-type none
