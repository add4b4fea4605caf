rulekit: 1
extends: sound.yaml
zones:
  piles: {each: suit}
  heaps: {each: sute}  #! bad-value sute
  both: {count: 2, each: suit}  #! bad-value each
setup: |
  shuffle piles[harts]  #! unknown-name harts
  for s in every(suit): add top(deck)[s] to round  #! unknown-attribute s]
  reset 3  #! not-a-variable 3
  shuffle deck as d  #! syntax deck
