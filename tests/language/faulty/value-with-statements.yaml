rulekit: 1
extends: sound.yaml
define:
  twice(n): return n * 2  #! syntax return
  two_lines: |
    count(deck)
    count(table)  #! syntax count
  only_lets: |
    let n = 1  #! syntax let
  no_else: if round = 1 then 2  #! syntax 2
