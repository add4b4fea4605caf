rulekit: 1
extends: sound.yaml
zones:
  discard pile: {}  #! bad-name discard
  draw-pile: {}  #! bad-name draw
define:
  2nd: 2  #! bad-name 2nd
  held(p, p): 1  #! bad-name held
pieces:
  hero: {list: [{hit points: 3}], start: discard_pile}  #! bad-name hit
