rulekit: 1
extends: sound.yaml
zones:
  pile: {seen_by: nobody  #! yaml-syntax {
  heap: {}
