rulekit: 1
name: Division in the estimate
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
bots:
  estimate: 60 / total  # expect division-by-zero
