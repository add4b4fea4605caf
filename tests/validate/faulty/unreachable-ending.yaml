rulekit: 1
name: Unreachable ending
players: 2
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n to total
turns: |
  repeat 8 times:
    ask P1 to pick
end:
  a fortune:  # expect never-reached
    when: total > 24
