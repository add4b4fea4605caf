rulekit: 1
extends: sound.yaml
pieces:
  hero:
    list:
      - {name: elf, copies: 3}  #? no-effect copies
    start: deck
