rulekit: 1
name: Boards
about: Grids, tracks and maps, and the functions on their cells.
players: 2

options:
  size: 4
zones:
  supply: {per_player: true}
  box: {}
boards:
  board: {grid: size x size - 1}
  path: {track: 0..5}
pieces:
  stone: {per_player: true, count: 5, start: supply}
  rock: {start: box}
variables:
  per_cell:
    visits: 0
actions:
  put:
    choose:
      cell: board where empty
    do: move top(player.supply) to cell
turns: |
  take turns:
    ask player to put

tests:
  a grid is listed row by row from the bottom left: |
    expect count(board) = 12 and board[1] = a1 and board[2] = b1 and board[5] = a2
    expect d3.column = 4 and d3.row = 3
  a size may use an option:
    options: {size: 3}
    do: expect count(board) = 6
  a track has its own numbers: |
    expect count(path) = 6 and path[0] = first(path) and path[5].number = 5 and path[6] = none
    let n = 2
    expect path[n].number = 2 and neighbours(path[0]) = [path[1]]
  a cell's owner is that of its top piece: |
    expect b2.empty and b2.owner = none
    play P1 "put b2"
    refuse P2 "put b2"
    expect not b2.empty and b2.owner = P1
    move top(P2.supply) to b2
    expect b2.owner = P2 and b2.type = [stone, stone]
    move box to b2
    expect b2.owner = none
  each cell has its own variable: |
    add 1 to a1.visits
    add 2 to (board where row = 1).visits
    expect a1.visits = 3 and sum(board.visits) = 9 and path[0].visits = 0
  neighbours and diagonals: |
    expect neighbours(b2) = [b1, a2, c2, b3] and neighbours(a1) = [b1, a2]
    expect diagonals(b2) = [a1, c1, a3, c3] and neighbours(box) = []
  offset: expect offset(a1, 2, 1) = c2 and offset(a1, -1, 0) = none and offset(box, 0, 0) = none
  rays: expect rays(a1) = [[b1, c1, d1], [a2, a3], [b2, c3]]
  between: |
    expect between(d1, a1) = [c1, b1] and between(a1, c3) = [b2]
    expect between(a1, b3) = [] and between(a1, a1) = [] and between(a1, path[3]) = []
  beyond: expect beyond(a1, b2) = c3 and beyond(b2, c3) = none and beyond(a1, none) = none
  has_line: |
    deal 1 from P1.supply to [b3, c2, d1]
    expect has_line(board, P1, 3) and not has_line(board, P1, 4) and not has_line(board, P2, 1)
    expect not has_line(board - c2, P1, 2)
  a line does not wrap round the edge: |
    deal 1 from P1.supply to [c1, d1, a2]
    expect not has_line(board, P1, 3)
  walks: |
    expect walks(a1, 2, board, board) = [c1, b2, a3] and walks(a1, 0, board, board) = [a1]
    expect walks(a1, 2, [b1], board) = [c1, b2] and walks(a1, 3, board, [b1, a1]) = [b1]

variants:
  mapped:
    boards:
      board:
        grid: null
        map: |
          ~.T
           .~
        legend:
          "~": {water: yes}
          T: {ground: forest, cost: 2}
    tests:
      a map has holes and a legend: |
        expect board = [b1, c1, a2, b2, c2] and neighbours(a2) = [b2]
        expect (board where water) = [c1, a2]
        expect c2.ground = forest and c2.cost = 2 and b1.cost = none
  doubled:
    boards:
      sea: {grid: 28x1}
    tests:
      with several grids a cell is written with its board: |
        play P1 "put board.a1"
        expect board.a1.owner = P1 and sea.a1.empty and sea.ab1.column = 28
