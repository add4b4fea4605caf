rulekit: 1
name: Faulty
players: 2

variables:
  laps: 0

actions:
  wait:
    do: add 1 to laps
  spin:
    do: |
      repeat until laps < 0:
        add 1 to laps

turns: |
  take turns until laps > 5:
    ask player to wait or spin
