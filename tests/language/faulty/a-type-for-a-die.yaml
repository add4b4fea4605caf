rulekit: 1
extends: sound.yaml
pieces:
  die: {sides: 6, start: table}
setup: |
  roll die  #! wrong-type die
  if die.value = 6: add die.value to round
