rulekit: 1
extends: sound.yaml
setup: |
  for p in players  #! syntax s
    add 1 to p.gold
  if round = 1  #! syntax 1
    shuffle deck
  else  #! syntax e
    shuffle table
  if round = 1 then shuffle deck  #! syntax then
