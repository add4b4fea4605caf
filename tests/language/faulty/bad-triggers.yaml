rulekit: 1
extends: sound.yaml
steps:
  tidy(n): add n to round
setup: do tidy(1)
triggers:
  a: {after: crad enters table, do: add 1 to round}  #! unknown-name crad
  b: {after: card leaves tabel, do: add 1 to round}  #! unknown-name tabel
  c: {after: card enters table, do: add card.value to orign.gold}  #! unknown-name orign
  d: {after: turn starts, do: add 1 to round}  #! unknown-action turn
  e: {after: tidy, do: add 1 to round}  #! unknown-action tidy
  f: {after: do tidey, do: add 1 to round}  #! unknown-step do
  g: {after: do tidy, do: add m to round}  #! unknown-name m
