# One move, which decides among every kind of outcome. After `stall` the game never ends.
rulekit: 1
name: Fates
players: 2
variables:
  fate: {holds: [open, alone, both, level, doom], start: open}
actions:
  decide:
    choose:
      chosen: "[alone, both, level, doom, open]"
    do: set fate = chosen
  stall: {}
  resign:
    require:
      Never: no
turns: |
  ask P1 to decide or resign
  repeat:
    ask P2 to stall
end:
  solo: {when: fate = alone, winners: P1}
  joint: {when: fate = both, winners: players}
  even: {when: fate = level, winners: none}
  ruin: {when: fate = doom, winners: "[]"}
  miracle: {when: count(players) = 5, winners: P2}
