rulekit: 1
extends: sound.yaml
pieces:
  hero: {table: heroes.csv, start: deck}
# file: heroes.csv
Name,Copies  #? no-effect Copies
elf,3
