rulekit: 1
extends: sound.yaml
define:
  lowest(things): first(things)  #! wrong-type things)
tests:
  one: expect lowest(3) = 3
  two: expect lowest(4) = 4
