rulekit: 1
name: Chess
about: |
  Attack your opponent's king so that it cannot escape. P1 is White. The game is drawn by stalemate,
  by the same position a third time, by fifty moves each with no capture and no pawn's move, and
  when too few men are left to mate.
players: 2

boards:
  board: {grid: 8x8}
zones:
  box: {per_player: true}
pieces:
  man:
    per_player: true
    start: box
    label: "{kind}"
    # There are enough for every pawn to be promoted.
    list:
      - {kind: pawn, worth: 1, count: 8}
      - {kind: knight, worth: 3, count: 10}
      - {kind: bishop, worth: 3, count: 10}
      - {kind: rook, worth: 5, count: 10}
      - {kind: queen, worth: 9, count: 9}
      - {kind: king, worth: 0}
variables:
  en_passant: {holds: place}
  quiet_moves: 0
  positions: {holds: list of number}
  # The corners whose rooks may still castle.
  castling: {holds: list of place, start: "[a1, h1, a8, h8]"}

define:
  # Ranks are counted from each player's own side.
  rank(p, s): if p = P1 then s.row else 9 - s.row
  ahead(p, s, n): offset(s, 0, if p = P1 then n else -n)
  throne(p): first(every(man) where owner = p and kind = king).place
  holds(s, p, k): s.owner = p and top(s).kind = k
  # The lines along which a man of this kind attacks from a square, on an empty board.
  paths(k, p, s): |
    if k = pawn then each(diagonals(s) where rank(p, it) > rank(p, s) by [it])
    else if k = knight then each(board where abs((column - s.column) * (row - s.row)) = 2 by [it])
    else if k = king then each(rays(s) by it[1..1])
    else rays(s) where k = queen or (first(it) in neighbours(s)) = (k = rook)
  blocker(path): first(path where not empty)
  open_part(path): path[1..(position(blocker(path), path) otherwise 7)]
  attacks(s): flatten(each(paths(top(s).kind, s.owner, s) by open_part(it)))
  targets(p, s): |
    if top(s).kind != pawn then attacks(s) where owner != p
    else pushes(p, s) + (attacks(s) where owner = left_of(p) or it = en_passant)
  pushes(p, s): |
    if not ahead(p, s, 1).empty then []
    else [ahead(p, s, 1)] + ([ahead(p, s, 2)] where empty and rank(p, s) = 2)
  # A man attacks a square if one of its kind, standing there, would attack it.
  unsafe(s, p): any(every(kind) as k by any(paths(k, p, s) by holds(blocker(it), left_of(p), k)))
  in_check(p): unsafe(throne(p), p)
  may_take_in_passing(p): |
    any(flatten(paths(pawn, left_of(p), en_passant)) where holds(it, p, pawn)
      by supposing(take(p, it, en_passant, ahead(p, en_passant, -1)), not in_check(p)))
  way(corner, n): offset(throne(player), if corner.column = 8 then n else -n, 0)
  shade(s): (s.column + s.row) mod 2
  arrangement(to_move): fingerprint(board, to_move, castling, en_passant)

steps:
  take(p, origin, target, prey): |
    move top(prey) to left_of(p).box
    move top(origin) to target

setup: |
  for p in players:
    for s in board where rank(p, it) = 1:
      let wanted = [rook, knight, bishop, queen, king, bishop, knight, rook][s.column]
      move top(p.box where kind = wanted) to s
    deal 1 from p.box where kind = pawn to board where rank(p, it) = 2
  set positions = [arrangement(P1)]

actions:
  move:
    about: Move a man, naming its square and the one that it goes to.
    choose:
      origin: board where owner = player
      target: targets(player, origin)
    require:
      Your king would be in check: afterwards(not in_check(player))
    do: |
      let moved = top(origin).kind
      let prey = if moved = pawn and target = en_passant then ahead(player, target, -1) else target
      set quiet_moves = if moved = pawn or not prey.empty then 0 else quiet_moves + 1
      set castling = castling - [origin, target] where moved != king or rank(player, it) != 1
      set en_passant = if moved = pawn then first(between(origin, target)) else none
      do take(player, origin, target, prey)
  castle:
    about: Name a rook's corner. Your king goes two squares toward it, and the rook jumps the king.
    choose:
      corner: castling where rank(player, it) = 1
    require:
      The squares between them must be empty: all(between(throne(player), corner) by empty)
      The king may not leave or meet an attack: not any(0..2 by unsafe(way(corner, it), player))
    do: |
      move corner to way(corner, 1)
      move throne(player) to way(corner, 2)
      set castling = castling where rank(player, it) != 1
      add 1 to quiet_moves
      set en_passant = none
  promote(square):
    about: Exchange your pawn for another man.
    choose:
      into: [queen, rook, bishop, knight]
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
      if en_passant and not may_take_in_passing(left_of(player)): set en_passant = none
      if quiet_moves = 0: set positions = []
      add arrangement(left_of(player)) to positions
      if in_check(left_of(player)): say "Check!"

turns: |
  take turns:
    ask player to move or castle

end:
  checkmate: {when: "in_check(left_of(player)) and not can(left_of(player), move)", winners: player}
  stalemate: {when: "not can(left_of(player), move)", winners: none}
  threefold repetition: {when: count(positions where it = last(positions)) = 3, winners: none}
  fifty moves: {when: quiet_moves = 100, winners: none}
  insufficient material:
    when: |
      let men = pieces(board) where kind != king
      men.kind = [knight] or all(men by kind = bishop and shade(place) = shade(first(men).place))
    winners: none

always:
  both kings are on the board: all(players by throne(it) in board)
  a square holds one man at most: all(board by count(it) <= 1)

bots:
  estimate: sum(pieces(board) by if owner = player then worth else -worth)

look:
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
    expect holds(a8, P1, knight) and waiting = [P2]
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
