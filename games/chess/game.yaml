rulekit: 1
name: Chess
about: |
  Attack your opponent's king so that it cannot escape. P1 is White. Stalemate is a draw. So are a
  position's third time, fifty moves each with no capture or pawn's move, and too few men to mate.
players: 2

boards: {board: {grid: 8x8}}
zones: {box: {per_player: true}}
pieces:
  man:
    per_player: true
    start: box
    # There are enough for every pawn to be promoted.
    list: [{kind: pawn, count: 8}, {kind: knight, count: 10}, {kind: bishop, count: 10},
           {kind: rook, count: 10}, {kind: queen, count: 9}, {kind: king}]
variables:
  # The square that a pawn has just skipped, and the corners whose rooks may still castle.
  en_passant: {holds: place}
  castling: {holds: list of place, start: "[a1, h1, a8, h8]"}
  quiet_moves: 0
  positions: {holds: list of number}

define:
  opponent: left_of(player)
  # Ranks are counted from each player's own side.
  rank(p, s): if p = P1 then s.row else 9 - s.row
  ahead(p, s, n): offset(s, 0, if p = P1 then n else -n)
  throne(p): first(every(man) where owner = p and kind = king).place
  clear(a, b): all(between(a, b) by empty)
  # The squares that a man of this kind would attack on an empty board.
  scope(k, p, s): |
    if k = pawn then diagonals(s) where rank(p, it) > rank(p, s)
    else if k = knight then board where abs((column - s.column) * (row - s.row)) = 2
    else if k = king then neighbours(s) + diagonals(s)
    else flatten(rays(s) where k = queen or (first(it) in neighbours(s)) = (k = rook))
  attacks(s): scope(top(s).kind, s.owner, s) where clear(s, it)
  advances(s): each(1..(if rank(s.owner, s) = 2 then 2 else 1) by ahead(s.owner, s, it))
  targets(s): |
    if top(s).kind != pawn then attacks(s) where owner != s.owner
    else (advances(s) where empty and clear(s, it)) +
      (attacks(s) where owner = left_of(s.owner) or it = en_passant)
  unsafe(s, p): any(board where owner = left_of(p) by s in attacks(it))
  in_check(p): unsafe(throne(p), p)
  way(corner, n): offset(throne(player), if corner.column = 8 then n else -n, 0)
  army: pieces(board) where kind != king
  shade(s): (s.column + s.row) mod 2

steps:
  shift(p, origin, target): |
    let moved = top(origin).kind
    let prey = if moved = pawn and target = en_passant then ahead(p, target, -1) else target
    set quiet_moves = if moved = pawn or not prey.empty then 0 else quiet_moves + 1
    set castling = castling - [origin, target] where moved != king or rank(p, it) != 1
    set en_passant = if moved = pawn then first(between(origin, target)) else none
    if not prey.empty: say "It takes the {top(prey)}."
    move prey to left_of(p).box
    move origin to target

setup: |
  for p in players:
    for s in board where rank(p, it) = 1:
      let wanted = [rook, knight, bishop, queen, king, bishop, knight, rook][s.column]
      move top(p.box where kind = wanted) to s
    deal 1 from p.box where kind = pawn to board where rank(p, it) = 2
  add fingerprint(board, P1, castling, en_passant) to positions

actions:
  move:
    choose: {origin: board where owner = player, target: targets(origin)}
    require: {Your king would be in check: afterwards(not in_check(player))}
    prompts: {origin: Move a piece, target: "Where does the {top(origin)} go?"}
    says: "{player} moves the {top(origin)} from {origin} to {target}."
    do: do shift(player, origin, target)
  castle:
    about: Name a rook's corner. Your king goes two squares toward it, and the rook jumps the king.
    choose: {corner: "castling where rank(player, it) = 1"}
    require:
      The squares between them must be empty: clear(throne(player), corner)
      The king may not leave or meet an attack: not any(0..2 by unsafe(way(corner, it), player))
    prompts: {corner: "Castle with which rook?"}
    says: "{player} castles with the rook on {corner}."
    do: |
      move corner to way(corner, 1)
      do shift(player, throne(player), way(corner, 2))
  promote(square):
    choose: {into: [queen, rook, bishop, knight]}
    prompts: {into: "What does your pawn become?"}
    says: "The pawn on {square} becomes a {into}."
    do: |
      move square to player.box
      move top(player.box where kind = into) to square

triggers:
  promotion:
    after: move
    when: top(target).kind = pawn and rank(player, target) = 8
    do: ask player to promote(target)
  a new position:
    after: [move, castle]
    do: |
      # A skipped square makes the position different only if a pawn may take there.
      let takers = scope(pawn, player, en_passant) where owner = opponent and top(it).kind = pawn
      if not any(takers by supposing(shift(opponent, it, en_passant), not in_check(opponent))):
        set en_passant = none
      if quiet_moves = 0: set positions = []
      add fingerprint(board, opponent, castling, en_passant) to positions
      if in_check(opponent): say "Check!"

turns: |
  take turns: ask player to move or castle

end:
  checkmate: {when: "in_check(opponent) and not can(opponent, move)", winners: player}
  stalemate: {when: "not can(opponent, move)", winners: none}
  threefold repetition: {when: count(positions where it = last(positions)) = 3, winners: none}
  fifty moves: {when: quiet_moves = 100, winners: none}
  insufficient material:
    when: |
      all(army by kind = bishop and shade(place) = shade(first(army).place)) or
        all(army by kind = knight) and count(army) = 1
    winners: none

always: {a square holds one man at most: all(board by count(it) <= 1)}

bots:
  estimate: |
    sum(pieces(board) by [1, 3, 3, 5, 9, 0][position(kind, every(kind))] *
      (if owner = player then 1 else -1))

look:
  hide: [box, castling, en_passant, quiet_moves, positions]
  colours: {P1: white, P2: black}
  symbols: {king: ♚, queen: ♛, rook: ♜, bishop: ♝, knight: ♞, pawn: ♟}

tests:
  the fool's mate: |
    play P1 "move f2 f3"
    play P2 "move e7 e5"
    play P1 "move g2 g4"
    play P2 "move d8 h4"
    expect ending = "checkmate" and winners = [P2]
  only a knight jumps: |
    refuse P1 "move a1 a3"
    refuse P1 "move c1 e3"
    play P1 "move g1 f3"
  a pawn goes two squares only at first, and takes only diagonally: |
    play P1 "move e2 e4"
    play P2 "move e7 e5"
    refuse P1 "move e4 e5"
    refuse P1 "move e4 d5"
    play P1 "move a2 a3"
    play P2 "move d7 d5"
    refuse P1 "move a3 a5"
    play P1 "move e4 d5"
    expect count(pieces(board)) = 31
  a pinned man stays in line: |
    move d8 to b4
    refuse P1 "move d2 d3"
    play P1 "move c2 c3"
  en passant is open for one move: |
    move e2 to e5
    play P1 "move a2 a3"
    play P2 "move f7 f5"
    play P1 "move a3 a4"
    play P2 "move d7 d5"
    refuse P1 "move e5 f6"
    play P1 "move e5 d6"
    expect d5.empty
  castling on either side: |
    refuse P1 "castle h1"
    move [f1, g1] to P1.box
    move [b8, c8, d8] to P2.box
    play P1 "castle h1"
    play P2 "castle a8"
    expect each([g1, f1, c8, d8] by top(it).kind) = [king, rook, king, rook]
  the king does not castle across an attack, though the rook may: |
    move [b1, c1, d1, f1, g1, b2, f2] to P1.box
    move a8 to b5
    move h8 to f5
    refuse P1 "castle h1"
    play P1 "castle a1"
  a king or rook that has moved does not castle: |
    move [f1, g1] to P1.box
    move [f8, g8] to P2.box
    play P1 "move h1 g1"
    play P2 "move e8 f8"
    play P1 "move g1 h1"
    play P2 "move f8 e8"
    refuse P1 "castle h1"
    play P1 "move a2 a3"
    refuse P2 "castle h8"
  a pawn on the last rank is promoted: |
    move b7 to P2.box
    move b2 to b7
    play P1 "move b7 a8"
    refuse P1 "promote king"
    play P1 "promote knight"
    expect top(a8).kind = knight and a8.owner = P1 and waiting = [P2]
  stalemate: |
    move board - [e1, d1, e8] to P1.box
    move e8 to a8
    set castling = []
    move d1 to b1
    play P1 "move b1 b6"
    expect ending = "stalemate" and draw
  the same position a third time: |
    repeat 2 times:
      play P1 "move g1 f3"
      play P2 "move g8 f6"
      play P1 "move f3 g1"
      play P2 "move f6 g8"
    expect ending = "threefold repetition" and draw
  a double step that cannot be taken makes no different position: |
    play P1 "move e2 e4"
    repeat 2 times:
      play P2 "move g8 f6"
      play P1 "move g1 f3"
      play P2 "move f6 g8"
      play P1 "move f3 g1"
    expect ending = "threefold repetition"
  fifty moves each, counted from the last capture or pawn's move: |
    set quiet_moves = 99
    play P1 "move e2 e4"
    expect quiet_moves = 0
    set quiet_moves = 99
    play P2 "move g8 f6"
    expect ending = "fifty moves" and draw
  bishops on one colour cannot mate: |
    move board - [e1, c1, e8, f8, d7] to P1.box
    move d7 to d2
    set castling = []
    play P1 "move c1 d2"
    expect ending = "insufficient material" and draw
  bishops on both colours can: |
    move board - [e1, c1, e8, c8, d7] to P1.box
    move d7 to d2
    set castling = []
    play P1 "move c1 d2"
    expect not over
