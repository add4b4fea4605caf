rulekit: 1
extends: sound.yaml
steps:
  tidy: shuffle dek  #! unknown-name dek
setup: |
  do tidy
  do tidy
