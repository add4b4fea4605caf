rulekit: 1
name: Counting for ever
players: 2-4
variables:
  total: 0
actions:
  step: {do: add 2 to total}
turns: |  # expect never-ends
  take turns:
    ask player to step
end:
  exactly: {when: total = 11}
