rulekit: 1
extends: sound.yaml
boards:
  field: {grid: 3x3}
setup: move top(deck) to d4  #! unknown-name d4
