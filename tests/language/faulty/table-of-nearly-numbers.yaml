rulekit: 1
extends: sound.yaml
pieces:
  monster: {table: monsters.csv, start: deck}
setup: move deck where loot < 0 to table  #! unknown-name 0
# file: monsters.csv
name,loot
troll,(2)
dragon,(5)
