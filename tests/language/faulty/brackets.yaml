rulekit: 1
extends: sound.yaml
setup: |
  set round = 1 + if round > 2 then 1 else 2  #! syntax if
  set round = count(deck  #! syntax (
  set round = count(deck))  #! syntax )
  set round = [1, 2)  #! syntax )
  if any(deck:  #! syntax (
    shuffle dek  #! unknown-name dek
