rulekit: 1
name: Division in an action
players: 2
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add 6 / n to total  # expect division-by-zero
turns: |
  repeat 8 times:
    ask P1 to pick
