rulekit: 1
name: Division in a saying
players: 2
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n to total
      say "A share is {6 / n}"  # expect division-by-zero
turns: |
  repeat 8 times:
    ask P1 to pick
