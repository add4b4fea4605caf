rulekit: 1
extends: sound.yaml
variables:
  players: 3  #! reserved-name players
  per_piece:
    owner: {holds: player}  #! reserved-name owner
pieces:
  hero: {list: [{type: elf}], start: deck}  #! reserved-name type
