rulekit: 1
extends: sound.yaml
pieces:
  coin: {count: 3}  #! missing-key coin
  gem: {count: -1, start: deck}  #! bad-value -1
  die: {sides: 0, start: table}  #! bad-value 0
  pawn: {count: round, start: table}  #! unknown-name round
  peg: {count: count(deck), start: table}  #! not-constant count(
  tile: {every: {n: 5..1}, start: table}  #! bad-value 5
  card: {label: "{rank}{suit}", back: colour}  #! unknown-attribute rank #! unknown-attribute colour
