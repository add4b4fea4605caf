rulekit: 1
extends: sound.yaml
setup: |
  if round = 1:
    shuffle deck
  elif round = 2:  #! syntax elif
    shuffle table
  else:
    shuffle deck
  while round < 3:  #! syntax while
    round += 1  #! syntax round
    break  #! syntax break
  round = 2  #! syntax round
  print("hello")  #! syntax print
