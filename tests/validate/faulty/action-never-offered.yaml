rulekit: 1
name: Action never offered
players: 2
variables:
  total: 0
actions:
  step: {do: add 1 to total}
  leap:  # expect never-offered
    require:
      You need a run-up: total > 10
    do: add 5 to total
turns: |
  take turns until total >= 10:
    ask player to step or leap
