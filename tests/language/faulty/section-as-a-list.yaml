rulekit: 1
name: Slip
players: 2
zones: [deck, table]  #! wrong-shape [
pieces:
  card: {start: deck}
actions:
  pass: {do: move deck to table}
turns: ask P1 to pass
