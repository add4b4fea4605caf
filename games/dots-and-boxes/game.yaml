# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Dots and Boxes
about: |
  Take turns to join two dots that are side by side. Whoever draws the fourth side of a box takes
  it, and must draw again. The most boxes win.
players: 2-4

options:
  columns: {default: 4, from: 1..9, help: Boxes across}
  rows: {default: 4, from: 1..9, help: Boxes down}

boards:
  paper: {grid: columns x rows, with: edges}
zones:
  pencil: {per_player: true}
pieces:
  line: {per_player: true, count: 2 * columns * rows + columns + rows, start: pencil}
  initial: {per_player: true, count: columns * rows, start: pencil}

define:
  closed(box): all(edges(box) by not empty)

actions:
  draw:
    about: Draw one side of a box.
    choose:
      side: edges(paper) where empty
    prompts: {side: Join two dots}
    says: "{player} draws {side}."
    do: |
      move first(player.pencil where type = line) to side
      for box in cells(side) where closed(it):
        move top(player.pencil where type = initial) to box
        say "{player} closes the box {box}."
        next turn goes to player

turns: |
  take turns until all(paper by not empty):
    ask player to draw

scoring:
  boxes: count(paper where owner = player)

end:
  all boxes taken: {}

always:
  a box is taken just when it is closed: all(paper by closed(it) = (count(it) = 1))

look:
  hide: [pencil]
  scores: open

tests:
  a side is drawn once, whichever box names it: |
    play P1 "draw a1-e"
    refuse P2 "draw b1-w"
    expect waiting = [P2]
  the fourth side takes the box and another turn: |
    play P1 "draw a1-n"
    play P2 "draw a1-e"
    play P1 "draw a1-s"
    play P2 "draw a1-w"
    expect a1.owner = P2 and waiting = [P2]
  one line can close two boxes:
    options: {columns: 2, rows: 1}
    do: |
      for side in edges(paper) - [edge_between(a1, b1)]:
        play first(waiting) "draw {side}"
      play P1 "draw a1-e"
      expect score(P1) = 2 and winners = [P1]
