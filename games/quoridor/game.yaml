rulekit: 1
name: Quoridor
about: |
  Be the first to bring your pawn to the far row. On your turn, step to the next square or build a
  wall two squares long. Jump a pawn in your way, or go round it if there is no room behind it.
players: 2

options:
  size: {default: 9, from: [5, 7, 9], help: Squares along each side}
  walls: {default: 10, from: 1..20, help: Walls for each player}
  patience: {default: 162, from: 10..1000, help: Turns each after which the game is drawn}

boards: {board: {grid: size x size, with: [edges, corners]}}
zones: {reserve: {per_player: true}}
pieces:
  pawn: {per_player: true, start: reserve}
  wall: {per_player: true, count: walls, start: reserve}
variables: {turns_taken: 0, per_cell: {walled: no}}

define:
  at(p): first(every(pawn) where owner = p).place
  goal(p): if p = P1 then size else 1
  exits(s): neighbours(s) where not edge_between(s, it).walled
  has_a_way(p): goal(p) in reach([at(p)] by exits(it)).row
  past(s, other): (exits(other) where it = beyond(s, other)) otherwise exits(other) - [s]
  span(post, way): edges(post) where (way = upright) = (count(unique(cells(it).row)) = 1)

setup: |
  for p in players: move p.reserve where type = pawn to offset(a1, size / 2, size - goal(p))

actions:
  step:
    choose:
      square: flatten(each(exits(at(player)) by if empty then [it] else past(at(player), it)))
    prompts: {square: "Where does your pawn go?"}
    says: "{player} steps to {square}."
    do: move at(player) to square
  build:
    about: Build a wall, naming the corner at its middle.
    choose: {post: corners(board) where count(cells(it)) = 4, way: [across, upright]}
    require:
      You have no walls left: not player.reserve.empty
      Walls may not cross or overlap: post.empty and not any(span(post, way) where walled)
      Nobody may be cut off: afterwards(all(players by has_a_way(it)))
    prompts: {post: "Where is the middle of the wall?", way: "Which way does it run?"}
    says: "{player} builds a wall {way} at {post}."
    do: |
      move top(player.reserve) to post
      set span(post, way).walled = yes

turns: |
  take turns until turns_taken = 2 * patience:
    add 1 to turns_taken
    ask player to step or build

end:
  far row: {when: at(player).row = goal(player), winners: player}
  out of patience: {winners: none}

bots:
  estimate: (at(P1).row + at(P2).row - size - 1) * (if player = P1 then 1 else -1)

look:
  colours: {walled: brown}
  rims: {board: {top: P1, bottom: P2}}
  titles: {reserve: walls}
  hide: [turns_taken]

tests:
  a pawn steps to a square beside it: |
    expect at(P1) = e1 and at(P2) = e9
    refuse P1 "step e3"
    refuse P1 "step d2"
    play P1 "step e2"
    expect at(P1) = e2
  a wall blocks two squares: |
    play P1 "build d8:ne across"
    refuse P2 "step e8"
    play P2 "step d9"
    play P1 "build d1:ne upright"
    refuse P2 "step d8"
    play P2 "step c9"
    refuse P1 "step d1"
  walls may meet, but not cross or overlap: |
    play P1 "build d4:ne across"
    refuse P2 "build d4:ne upright"
    refuse P2 "build e4:ne across"
    play P2 "build f4:ne across"
    play P1 "build e4:ne upright"
  nobody may be shut in: |
    play P1 "build d1:ne upright"
    play P2 "build f1:ne upright"
    refuse P1 "build e2:ne across"
    play P1 "step e2"
    refuse P2 "build e2:ne across"
  a pawn jumps the other: |
    move e9 to e2
    refuse P1 "step e2"
    refuse P1 "step d2"
    play P1 "step e3"
  with a wall behind the other, it passes on either side: |
    move e9 to e3
    play P1 "step e2"
    play P2 "build e3:ne across"
    refuse P1 "step e4"
    play P1 "step d3"
  walls run out:
    options: {walls: 1}
    do: |
      play P1 "build a1:ne across"
      play P2 "step e8"
      refuse P1 "build a5:ne across"
  the far row wins: |
    move e1 to a8
    play P1 "step a9"
    expect winners = [P1]
  a game that goes nowhere is drawn:
    options: {patience: 10}
    do: |
      repeat 5 times:
        play P1 "step d1"
        play P2 "step d9"
        play P1 "step e1"
        play P2 "step e9"
      expect draw
