rulekit: 1
name: Endless loop
players: 2-5
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n to total
      repeat until total != 7:  # expect endless-loop
        set total = 7
turns: |
  repeat 8 times:
    ask P1 to pick
