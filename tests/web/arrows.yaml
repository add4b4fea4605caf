rulekit: 1
name: Arrows
players: 2
boards:
  land: {grid: 40x40}
zones: {supply: {per_player: true}}
pieces:
  arrow: {per_player: true, count: 4, start: supply}
variables:
  per_piece: {way: 0}
setup: move top(P2.supply) to t20
actions:
  lay:
    choose:
      square: neighbours(land where not empty)
    do: |
      move top(player.supply) to square
      set top(square).way = 1
turns: |
  for p in players: ask p to lay
look: {turn: way}

variants:
  island:
    boards:
      land: {grid: null, hexes: 2, with: [edges, corners]}
    setup: null
    actions:
      lay: {choose: {square: edges(land) + corners(land)}}
  map:
    boards:
      land:
        grid: null
        points: [Ash, Elm, "<img src=x id=planted>"]
        links:
          - {from: Ash, to: Elm, length: 3, colour: red}
          - {from: Ash, to: Elm, length: 2, colour: blue}
          - {from: Elm, to: "<img src=x id=planted>", length: 1, colour: red}
    setup: null
    actions:
      lay: {choose: {square: edges(land) where empty}}
