rulekit: 1
name: Slip
players: 2
zone:  #! unknown-key zone
  deck: {}
pieces:
  card: {start: deck}
action:  #! unknown-key action
  pass: {}
turn: ask P1 to pass  #! unknown-key turn
