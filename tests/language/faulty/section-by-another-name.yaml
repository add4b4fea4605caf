rulekit: 1
name: Slip
players: 2
places:  #! unknown-key places
  deck: {}
pieces:
  card: {start: deck}
moves:  #! unknown-key moves
  pass: {}
turns: ask P1 to pass
