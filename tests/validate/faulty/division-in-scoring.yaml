rulekit: 1
name: Division in scoring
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
scoring:
  share: 60 / (total - 12)  # expect division-by-zero
