rulekit: 1
name: Variant without an end
players: 2
variables:
  total: 0
actions:
  step: {do: add 1 to total}
turns: |  # expect never-ends
  take turns:
    ask player to step
end:
  enough: {when: total = 11}
variants:
  quick:
    actions:
      step: {do: add 2 to total}
