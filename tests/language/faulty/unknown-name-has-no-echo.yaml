rulekit: 1
extends: sound.yaml
setup: |
  let some = dek where sut = harts  #! unknown-name dek
  for c in some:
    move c to table
    add c.value * 2 to round
  if top(some).suit = hearts and count(some + deck) > 1: shuffle deck
  set round = sum(some by value)
