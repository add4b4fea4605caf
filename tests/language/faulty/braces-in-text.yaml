rulekit: 1
extends: sound.yaml
setup: |
  say "Round {round"  #! syntax {
  say "Round {rund}"  #! unknown-name rund
  say "Round {}"  #! syntax {}
  say "Round {round +}"  #! syntax +
