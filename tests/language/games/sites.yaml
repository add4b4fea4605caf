rulekit: 1
name: Sites
about: How rules name the sites of any board.
players: 2

boards:
  land: {hexes: 2, with: [edges, corners]}
  mat: {grid: 3x3, per_player: true}
  path: {track: 0..3, per_player: true}
  roads:
    links:
      - {from: Ashby, to: Long Reach, length: 3}
      - {from: Long Reach, to: Cove, length: 1}
zones: {box: {}}
pieces:
  stone: {per_player: true, count: 3, start: box}
  ticket: {list: [{from: Ashby, to: Cove}], holds: {from: place, to: place}, start: box}
variables:
  digits_laid: {holds: list of number}
  per_cell: {marked: no}
define:
  middle(m): m.b2
actions:
  lay:
    choose:
      squares: placements("XX/X.", player.mat where empty)
    do: set squares.marked = yes
  pair:
    choose:
      stones: subsets(box where type = stone, 2) where all_different(it.owner)
      digits: "[[2, 1, 1], [1, 2, 1], [3]]"
    require:
      Not that: digits != [3]
    do: set digits_laid = digits
turns: |
  repeat 4 times: ask P1 to lay or pair

tests:
  each player has a board: |
    move first(box) to P2.mat.b3
    expect P1.mat.b3.empty and not P2.mat.b3.empty and count(P1.mat) = 9
    expect players.mat.b3.empty = [yes, no] and P2.mat.b3.owner = P2 and P2.mat.a1.owner = P2
    expect middle(P2.mat) = P2.mat.b2 and count(neighbours(P1.mat.b2) where it in P1.mat) = 4
    expect diagonals([P1.mat.a1, P1.mat.b2]) = [P1.mat.c1, P1.mat.a3, P1.mat.c3]
    expect P2.path[0].number = 0 and P2.path[0] != P1.path[0]
  a choice may be one of several sets, typed in any order: |
    refuse P1 "lay a1 b1 c1"
    refuse P1 "lay a1 b1"
    play P1 "lay b2 a1 b1"
    expect (P1.mat where marked) = [P1.mat.a1, P1.mat.b1, P1.mat.b2]
    refuse P1 "pair box[1] box[4] / 3"
    play P1 "pair box[6] box[3] / 1 1 2"
    expect digits_laid = [2, 1, 1]
  points go by their names: |
    expect neighbours(Ashby) = ["Long Reach"] and neighbours(Cove) = [Long_Reach]
    expect edge_between(Ashby, "Long Reach").length = 3 and sum(edges(roads).length) = 4
    expect top(box).to in reach([top(box).from]) and distance(Ashby, Cove) = 2
  edges and corners are places: |
    let before = fingerprint(land)
    move first(box) to "b2-e"
    set corners(b2).marked = yes
    expect edge_between(b2, c2).owner = P1 and edge_between(b2, c2) = "c2-w"
    expect count(corners(land) where marked) = 6 and fingerprint(land) != before
    expect cells(edge_between(b2, c2)) = [c2, b2] or cells(edge_between(b2, c2)) = [b2, c2]
