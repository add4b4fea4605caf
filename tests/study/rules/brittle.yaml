rulekit: 1
name: Brittle
players: 2
options:
  lowest: 0
variables:
  total: 0
actions:
  divide:
    choose: {by_what: lowest..60}
    do: add 100 / by_what to total
turns: |
  for p in players:
    ask p to divide
