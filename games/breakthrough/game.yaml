rulekit: 1
name: Breakthrough
about: |
  Move a pawn one square forward, straight or diagonally. Only a diagonal move captures.
  Reach the far row, or capture every pawn, to win.
players: 2

options:
  columns: {default: 8, from: 2..12, help: The width of the board}
  rows: {default: 8, from: 4..12, help: The height of the board}

boards:
  board: {grid: columns x rows}
zones:
  off_board: {per_player: true}
pieces:
  pawn: {per_player: true, count: columns * (if rows > 5 then 2 else 1), start: off_board}

define:
  # Rows are counted from each player's own side.
  progress(square): if player = P1 then square.row else rows + 1 - square.row
  ahead(square): (neighbours(square) + diagonals(square)) where progress(it) > progress(square)

setup: |
  deal 1 from P1.off_board to board
  deal 1 from P2.off_board to sorted(board by -row)

actions:
  move:
    about: Move a pawn one square forward.
    choose:
      origin: board where owner = player
      target: ahead(origin)
    require:
      Your own pawn is in the way: target.owner != player
      A pawn captures only diagonally: target.empty or target.column != origin.column
    prompts: {origin: Move a pawn, target: "Where does the pawn on {origin} go?"}
    says: '{player} {if target.empty then "moves" else "captures"} from {origin} to {target}.'
    do: |
      move target to left_of(player).off_board
      move origin to target

turns: |
  take turns:
    ask player to move

end:
  broke through:
    when: any(board where owner = player and progress(it) = rows)
    winners: player
  all captured:
    when: not any(board where owner = left_of(player))
    winners: player

always:
  a square holds one pawn at most: all(board by count(it) <= 1)

bots:
  estimate: sum(board where owner = player by rows + progress(it))

look:
  titles: {off_board: lost}

tests:
  each player starts with two rows: |
    expect all(board where row <= 2 by owner = P1)
    expect all(board where row >= 7 by owner = P2)
    expect count(pieces(board)) = 32
  a short board starts with one row each:
    options: {rows: 5}
    do: expect count(pieces(board)) = 16
  a pawn moves one square forward: |
    refuse P1 "move a2 a4"
    refuse P1 "move a1 a2"
    play P1 "move a2 b3"
    play P2 "move h7 h6"
    refuse P1 "move b3 c3"
    refuse P1 "move b3 a2"
  only a diagonal move captures: |
    move d7 to d3
    refuse P1 "move d2 d3"
    play P1 "move c2 d3"
    expect d3.owner = P1 and count(P2.off_board) = 1
  the far row wins: |
    move a7 to P2.off_board
    move a2 to a7
    play P1 "move a7 b8"
    expect winners = [P1]
  capturing the last pawn wins: |
    move a7 to a3
    move pieces(board where row >= 7) to P2.off_board
    play P1 "move b2 a3"
    expect winners = [P1]
