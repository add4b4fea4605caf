rulekit: 1
extends: sound.yaml
pieces:
  hero: {table: heros.csv, start: deck}  #! missing-file heros
setup: move deck where might > 2 and name = elf to table
# file: heroes.csv
name,might
elf,3
tests:
  no echo here either: expect not any(table where sheen = 1)
