rulekit: 1
name: Broken invariant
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
always:
  the total stays small: total < 18  # expect broken-invariant
