rulekit: 1
name: Failing test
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
tests:
  picks add up: |
    play P1 "pick 2"
    expect total = 3  # expect failed-test
  no such number: |
    play P1 "pick 9"  # expect failed-test
  no such variant:  # expect bad-test
    variants: [young]
    do: expect total = 0
  too many players:  # expect bad-test
    players: 5
    do: expect P5 in players
