rulekit: 1
name: Othello
about: |
  Place a disc so that it traps a line of your opponent's discs against one of yours, and turn them
  over. If you cannot, you pass. When neither player can, whoever shows more discs wins.
players: 2

options:
  size: {default: 8, from: [4, 6, 8, 10], help: Squares along each side}

boards:
  board: {grid: size x size}
zones:
  box: {}
pieces:
  disc: {count: size * size, start: box}
variables:
  per_piece:
    side: {holds: player}

define:
  trapped_along(square, ray): |
    let far_end = first(ray where empty or top(it).side = player)
    if top(far_end) then between(square, far_end) else []
  trapped(square): flatten(each(rays(square) by trapped_along(square, it)))

setup: |
  let middle = [size / 2, size / 2 + 1]
  for square in board where column in middle and row in middle:
    move top(box) to square
    set top(square).side = if square.column = square.row then P2 else P1

actions:
  place:
    about: Place a disc, and turn over those that it traps.
    choose:
      square: board
    require:
      That square is taken: square.empty
      Your disc must trap at least one of your opponent's: any(trapped(square))
    prompts: {square: Place a disc}
    says: "{player} plays {square} and turns over {count(trapped(square))}."
    do: |
      move top(box) to square
      set pieces([square] + trapped(square)).side = player
  pass:
    about: You have nowhere to place a disc.
    says: "{player} has nowhere to place a disc, and passes."

turns: |
  take turns until not any(players where can(it, place)):
    ask player to place otherwise pass

scoring:
  discs: count(pieces(board) where side = player)

end:
  nobody can place a disc: {}

always:
  every disc on the board shows a side: all(pieces(board) by side != none)

bots:
  # A corner can never be turned over.
  estimate: |
    let corners = board where column in [1, size] and row in [1, size]
    score(player) + 10 * count(pieces(corners) where side = player)

look:
  colours: {P1: black, P2: white}
  hide: [box]
  scores: open

tests:
  a trapped disc is turned over: |
    play P1 "place f5"
    expect top(e5).side = P1
    expect score(P1) = 4 and score(P2) = 1
  a disc must trap something: |
    refuse P1 "place a1"
    refuse P1 "place f4"
    refuse P1 "place d4"
    refuse P1 "pass"
  a gap breaks the line: |
    deal 1 from box to [b1, d1]
    set top(b1).side = P2
    set top(d1).side = P1
    refuse P1 "place a1"
  one disc traps in several directions: |
    deal 1 from box to [b1, c1, a2, a3]
    set pieces([b1, a2]).side = P2
    set pieces([c1, a3]).side = P1
    play P1 "place a1"
    expect top(b1).side = P1 and top(a2).side = P1
  a player with nowhere to go passes: |
    move pieces(board) to box
    deal 1 from box to [a1, b1, a2]
    set top(a1).side = P1
    set pieces([b1, a2]).side = P2
    play P1 "place c1"
    play P2 "pass"
    play P1 "place a3"
    expect winners = [P1]
