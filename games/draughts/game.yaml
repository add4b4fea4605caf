rulekit: 1
name: Draughts
about: |
  English draughts, or checkers. Men move diagonally forward, and are crowned on the far row. Kings
  also move backward. If you can jump an opposing piece you must, and go on jumping with the same
  piece. A player who cannot move loses.
players: 2

options:
  size: {default: 8, from: [6, 8, 10], help: Squares along each side}
  patience: {default: 40, from: 5..100, help: Turns each of only moving kings that draw the game}

boards:
  board: {grid: size x size}
zones:
  off_board: {per_player: true}
pieces:
  checker: {per_player: true, count: (size / 2 - 1) * size / 2, start: off_board}
variables:
  quiet_turns: 0
  per_piece:
    king: no

define:
  dark_squares: board where (column + row) mod 2 = 0
  # Rows are counted from each player's own side.
  progress(square): if player = P1 then square.row else size + 1 - square.row
  own_pieces: pieces(board where owner = player)
  reach(piece): diagonals(piece.place) where piece.king or progress(it) > progress(piece.place)
  landings(piece): |
    let prey = reach(piece) where owner = left_of(player)
    each(prey by beyond(piece.place, it)) where empty

setup: |
  deal 1 from P1.off_board to dark_squares
  deal 1 from P2.off_board to sorted(dark_squares by -row)

steps:
  capture(piece, square): |
    move between(piece.place, square) to left_of(player).off_board
    move piece to square
  crown(piece): |
    if progress(piece.place) = size:
      if not piece.king: say "The man on {piece.place} is crowned."
      set piece.king = yes

actions:
  move:
    about: Move a piece one square diagonally.
    choose:
      piece: own_pieces
      square: reach(piece)
    require:
      That square is taken: square.empty
    prompts: {piece: Move a piece, square: "Where does the piece on {piece.place} go?"}
    says: "{player} moves from {piece.place} to {square}."
    do: |
      set quiet_turns = if piece.king then quiet_turns + 1 else 0
      move piece to square
      do crown(piece)
  jump:
    about: Jump an opposing piece, naming your piece and the square where it lands.
    choose:
      piece: own_pieces
      square: landings(piece)
    prompts: {piece: "You must jump. With which piece?", square: "Where does it land?"}
    says: "{player} jumps from {piece.place} to {square}."
    do: |
      set quiet_turns = 0
      do capture(piece, square)
      repeat until not any(landings(piece)):
        ask player to jump_on(piece)
      do crown(piece)
  jump_on(piece):
    about: Go on jumping with the same piece.
    choose:
      square: landings(piece)
    prompts: {square: Jump again with the same piece}
    says: "{player} jumps on to {square}."
    do: do capture(piece, square)

turns: |
  take turns:
    ask player to jump otherwise move

end:
  no move left:
    when: not can(left_of(player), move) and not can(left_of(player), jump)
    winners: player
  no progress:
    when: quiet_turns = 2 * patience
    winners: none

always:
  pieces stand alone on dark squares: all(board by empty or (it in dark_squares and count(it) = 1))

bots:
  estimate: sum(own_pieces by if king then 3 else 2)

look:
  colours: {P1: black, P2: white}
  symbols: {king: K}
  titles: {off_board: lost, quiet_turns: turns toward a draw}

tests:
  men move diagonally forward: |
    refuse P1 "move c3 c4"
    refuse P1 "move b2 c3"
    play P1 "move c3 d4"
    play P2 "move h6 g5"
    refuse P1 "move d4 c3"
  a jump is forced: |
    play P1 "move c3 d4"
    play P2 "move f6 e5"
    refuse P1 "move a3 b4"
    play P1 "jump d4 f6"
    expect e5.empty and count(P2.off_board) = 1
  the same piece goes on jumping: |
    move e7 to P2.off_board
    move b6 to d4
    play P1 "jump e3 c5"
    refuse P1 "move a3 b4"
    play P1 "jump_on e7"
    expect waiting = [P2]
  crowning ends the turn: |
    move [b6, d8, f6] to P2.off_board
    move c3 to b6
    play P1 "jump b6 d8"
    expect top(d8).king and not e7.empty
    expect waiting = [P2]
  a king moves backward: |
    set top(c3).king = yes
    play P1 "move c3 d4"
    play P2 "move h6 g5"
    play P1 "move d4 c3"
    expect c3.owner = P1
  a player who is blocked loses: |
    move a3 to P1.off_board
    move a7 to a3
    move pieces(board where row > 5) to P2.off_board
    play P1 "move g3 h4"
    expect winners = [P1]
  kings that only wander draw:
    options: {patience: 6}
    do: |
      set pieces([a3, h6]).king = yes
      repeat 3 times:
        expect not over
        play P1 "move a3 b4"
        play P2 "move h6 g5"
        play P1 "move b4 a3"
        play P2 "move g5 h6"
      expect draw
