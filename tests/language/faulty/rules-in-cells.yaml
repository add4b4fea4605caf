rulekit: 1
extends: sound.yaml
pieces:
  spell:
    table: spells.csv
    holds: {effect: step, boost(other): rule, spare: step}
    start: table
setup: |
  do top(table).effect
  add top(table).boost(top(deck)) to round
  do top(table).boost(top(deck))  #! wrong-type boost
  add top(table).effect to round  #! wrong-type top
  do top(table).efect  #! unknown-attribute efect
  do effect  #! unknown-step effect
  add top(table).boost to round  #! wrong-type top
  add deck.count() to round  #! syntax count
# file: spells.csv
name,effect,boost,spare
Gift,add 1 to rund,1,  #! unknown-name rund
Storm,shuffle deck,other,  #! wrong-type other
Calm,,,shufle deck  #! syntax shufle
