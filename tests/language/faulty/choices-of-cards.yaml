rulekit: 1
extends: sound.yaml
setup: |
  ask players for card from deck  #! wrong-type players
  ask P1 for skip from 1..3 if willing  #! duplicate-name skip
  ask P1 for gift form deck  #! syntax form
  move gift to table
  ask P1 for n from 3  #! wrong-type 3
tests:
  asking: ask P1 for n from 1..2  #! cannot-ask ask
