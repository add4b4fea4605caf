rulekit: 1
extends: sound.yaml
options:
  tested: {default: ant, from: [ant, bee]}
pieces:
  hero: {every: {types: [big, small]}, start: deck}
variables:
  next: {holds: [up, down], start: up}
setup: |
  if tested = cat: shuffle deck  #! unknown-name cat
  if top(deck).types > 1 + 1: shuffle deck  #! wrong-type 1
  add next to round  #! wrong-type next
  set round = deck.types  #! wrong-type deck.types
