rulekit: 1
extends: sound.yaml
boards:
  field: {grid: 8}  #! bad-value 8
  path: {track: 9..1}  #! bad-value 9
  sea: {seen_by: everyone}  #! missing-key sea
  isle:
    map: |
      ..X  #! bad-value X
      X..
