rulekit: 1
extends: sound.yaml
steps:
  gamble: shuffle deck  #! cannot-try shuffle
define:
  later: afterwards(round)  #! cannot-try afterwards
actions:
  lay:
    require:
      Too much: afterwards(player.gold < 9) and supposing(gamble, later) > 0
    do: ask player for n from 1..2  #! cannot-try ask
scoring:
  a: count(reach([1] by deck))  #! wrong-type deck
  b: count(regions(1..3))  #! wrong-type 1..3
