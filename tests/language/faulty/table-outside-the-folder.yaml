rulekit: 1
extends: sound.yaml
pieces:
  hero: {table: ../heroes.csv, start: deck}  #! outside-folder ../
# file: ../heroes.csv
name
elf
