rulekit: 1
extends: sound.yaml
pieces:
  hero: {table: heroes.csv, start: deck}
# file: heroes.csv
class,might
wizard,3
Wizard,4  #~ duplicate-name Wizard
