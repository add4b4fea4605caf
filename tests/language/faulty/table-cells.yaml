rulekit: 1
extends: sound.yaml
pieces:
  hero: {table: heroes.csv, start: deck}
scoring: {might: sum(deck.might)}
# file: heroes.csv
name;might;count
elf;3;1
giant;1.000;1  #! bad-cell 1.000
dwarf;4;two  #! bad-cell two
