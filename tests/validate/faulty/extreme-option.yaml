rulekit: 1
name: Extreme option
players: 2
options:
  parts: {default: 2, from: 0..4}
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n / parts to total  # expect division-by-zero
turns: |
  repeat 8 times:
    ask P1 to pick
