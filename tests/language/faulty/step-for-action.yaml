rulekit: 1
extends: sound.yaml
steps:
  tidy: shuffle deck
setup: |
  do lay  #! unknown-step lay
  do tidi  #! unknown-step tidi
  ask P1 to tidy  #! unknown-action tidy
  tidy  #! syntax tidy
