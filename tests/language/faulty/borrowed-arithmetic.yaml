rulekit: 1
extends: sound.yaml
setup: |
  set round = 7 % 2  #! syntax %
  set round = 2 ** 3  #! syntax **
  set round = 2 × 3  #! syntax ×
  set round = 1.5  #! syntax 1.5
  set round = 4 – 1  #! syntax –
  set round = 1;  #! syntax ;
  set round = 1,000  #! syntax 1,000
