rulekit: 1
extends: sound.yaml
setup: |
  if round = 1:
  	shuffle deck  #! tab 	
  shuffle table
