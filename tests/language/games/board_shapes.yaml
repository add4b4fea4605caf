rulekit: 1
name: Shapes of board
about: Hexes, lines, graphs, edges and corners, and the functions on their sites.
players: 2

zones:
  supply: {per_player: true}
boards:
  board: {grid: 3x3, with: [edges, corners]}
pieces:
  stone: {per_player: true, count: 9, start: supply}
variables:
  per_cell:
    walled: no
define:
  sites: cells(board) + edges(board) + corners(board)
actions:
  put:
    choose:
      site: sites where empty
    do: move top(player.supply) to site
turns: |
  take turns until player.supply.empty or not any(sites where empty):
    ask player to put

tests:
  a board as a list is its cells only: |
    expect count(board) = 9 and cells(board) = board
    expect count(edges(board)) = 24 and count(corners(board)) = 16
  what touches a site goes clockwise from north: |
    expect cells(b2) = [b3, c2, b1, a2] and neighbours(b2) = [b1, a2, c2, b3]
    expect edges(b2) = each(cells(b2) by edge_between(b2, it))
    let post = first(corners(b2))
    expect cells(post) = [c3, c2, b2, b3] and cells(edges(post)[1]) = [c3, b3]
    expect edges(post) = each(corners(post) by edge_between(post, it))
  an edge or a corner is typed from any cell that touches it: |
    play P1 "put b3-s"
    play P2 "put C3:SW"
    expect edge_between(b2, b3).owner = P1 and first(corners(b2)).owner = P2
    refuse P1 "put b2-n"
  neighbours are of one kind: |
    expect count(neighbours(edges(b2)[1])) = 6 and count(neighbours(corners(a1)[3])) = 2
    expect neighbours([a1, b1]) = [c1, a2, b2] and neighbours(board) = []
  what shares no edge: |
    expect edge_between(a1, b2) = none and edge_between(a1, a1) = none
    expect edge_between(a1, first(corners(a1))) = none and edges(P1.supply) = []
  edges have variables: |
    set edges(b2).walled = yes
    expect count(edges(board) where walled) = 4 and not any(board where walled)
  distance: |
    expect distance(a1, c2) = 3 and distance(a1, a1) = 0 and distance(a1, edges(a1)[1]) = none
    expect distance(corners(a1)[3], corners(c3)[1]) = 6 and distance(P1.supply, P1.supply) = none
  offset and beyond work across edges: |
    expect offset(edges(a1)[1], 1, 1) = edges(b2)[1] and beyond(a1, edges(a1)[1]) = a2
  lines: |
    expect lines(a1) = [[a1, b1, c1], [a1, a2, a3], [a1, b2, c3]] and count(lines(board)) = 12
    expect lines([c1, b2, a3, a1]) = [[c1, b2, a3]]
  placements and rotations: |
    expect placements("XX", [a1, b1, a2]) = [[a1, b1], [a1, a2]]
    expect count(placements("XX/X.", board)) = 16 and count(placements("XXXX", board)) = 0
    expect count(placements(".XX/XX.", board)) = 8 and count(rotations(".XX/XX.", board)) = 4
    expect [a1, b1, b2, c2] in rotations(".XX/XX.", board)

variants:
  rhombus:
    boards:
      board: {grid: null, hexes: 3x3}
    tests:
      a hex touches six others: |
        expect neighbours(b2) = [b1, c1, a2, c2, a3, b3] and neighbours(b1) = [a1, c1, a2, b2]
        expect cells(b2) = [b3, c2, c1, b1, a2, a3] and diagonals(b2) = []
        expect distance(a1, c3) = 4 and distance(c1, a3) = 2
      lines go three ways: |
        expect rays(c1) = [[b1, a1], [b2, a3], [c2, c3]] and between(a1, c3) = []
        expect between(c1, a3) = [b2] and beyond(c1, b2) = a3
        deal 1 from P1.supply to [a1, b2, c3]
        expect not has_line(board, P1, 2)
        deal 1 from P1.supply to [c1, a3]
        expect has_line(board, P1, 3)
      its edges and corners: |
        play P1 "put b3-sw"
        play P2 "put b2:n"
        expect edge_between(b2, b3).owner = P1 and corners(b2)[1].owner = P2
        expect cells(corners(b2)[1]) = [b3, b2, a3] and count(neighbours(edges(b2)[1])) = 4
      a shape turns six ways: expect count(rotations("XX", board)) = 16
  hexagon:
    boards:
      board: {grid: null, hexes: 3}
    tests:
      a hexagon is a rhombus less two corners: |
        expect count(board) = 19 and count(edges(board)) = 72 and count(corners(board)) = 54
        expect first(board) = c1 and last(board) = c5 and max(board by distance(c3, it)) = 2
  ring:
    boards:
      board:
        grid: null
        hexes: yes
        map: |
           . .
          .   .
           . ~
        legend:
          "~": {water: yes}
    tests:
      a drawn map of hexes: |
        expect board = [b1, c1, a2, c2, a3, b3] and (board where water) = [c1]
        expect distance(a2, c2) = 3 and neighbours(a2) = [b1, a3]
  lined:
    boards:
      board:
        grid: null
        with: edges
        lines: [[a1, d1, g1], [a1, a4, a7], [g1, d4, a7], [d1, d4]]
    tests:
      cells are joined along the lines: |
        expect board = [a1, d1, g1, a4, d4, a7] and neighbours(d4) = [d1, g1, a7]
        expect lines(board) = [[a1, d1, g1], [a1, a4, a7], [g1, d4, a7], [d1, d4]]
        expect rays(a7) = [[a4, a1], [d4, g1]] and between(a7, g1) = [d4] and between(a4, d4) = []
        expect beyond(a1, d1) = g1 and beyond(d1, d4) = none and beyond(a1, g1) = none
        expect distance(a4, d4) = 2 and offset(a1, 3, 3) = d4 and walks(a1, 2, board, board) = [g1, d4, a7]
      a row counts only along a line: |
        deal 1 from P1.supply to [a4, d4, d1]
        expect has_line(board, P1, 2) and not has_line(board, P1, 3)
        expect not has_line(board - d1, P1, 2)
      its stretches can be edges: |
        play P1 "put d4-d1"
        expect edge_between(d1, d4).owner = P1 and count(edges(board)) = 7
  graph:
    boards:
      board:
        grid: null
        with: null
        points: [Paris, Brussels, St. Gallen, Zürich, Isle]
        links:
          - {from: Paris, to: Brussels, length: 2}
          - {from: Brussels, to: Paris, length: 3}
          - [Paris, Zürich]
          - [Zürich, St. Gallen]
    tests:
      points are cells and links are edges: |
        expect count(board) = 5 and count(edges(board)) = 4 and corners(board) = []
        expect cells(edges(board)[2]) = [board[2], board[1]] and neighbours(board[1]) = [board[2], board[4]]
        expect distance(board[2], board[3]) = 3 and distance(board[1], board[5]) = none
        expect edge_between(board[2], board[1]) = edges(board)[1] and offset(board[1], 1, 0) = none
      names are typed either way round, and in plain letters: |
        play P1 "put Brussels-Paris"
        play P2 "put Paris-Brussels-2"
        play P1 "put st. gallen-Zurich"
        play P2 "put St._Gallen"
        expect edges(board).owner = [P1, P2, none, P1] and board[3].owner = P2
        refuse P1 "put Gallen"
