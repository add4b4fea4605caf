rulekit: 1
name: Sometimes stuck
players: 2
variables:
  spot: 0
actions:
  go:
    choose:
      n: 1..2
    do: set spot = min([spot + n, 6])
turns: |  # expect never-ends
  take turns:
    ask player to go
end:
  home: {when: spot = 5}
tests:
  five is home: |
    set spot = 4
    play P1 "go 1"
    expect over
