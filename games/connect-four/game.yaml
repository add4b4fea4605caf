rulekit: 1
name: Connect Four
about: Take turns to drop a disc down a column. The first to line up four, in any direction, wins.
players: 2

options:
  columns: {default: 7, from: 4..12, help: The width of the board}
  rows: {default: 6, from: 4..12, help: The height of the board}
  line: {default: 4, from: 3..6, help: Discs in a row that win}

boards:
  board: {grid: columns x rows}
zones:
  supply: {per_player: true}
pieces:
  disc: {per_player: true, count: (columns * rows + 1) / 2, start: supply}

actions:
  drop:
    about: Drop a disc down a column, counted from the left.
    choose:
      slot: 1..columns
    require:
      That column is full: any(board where column = slot and empty)
    prompts: {slot: Drop a disc down a column}
    says: "{player} drops a disc to {first(board where column = slot and empty)}."
    do: move top(player.supply) to first(board where column = slot and empty)

turns: |
  take turns:
    ask player to drop

end:
  a line:
    when: has_line(board, player, line)
    winners: player
  full board:
    when: not any(board where empty)
    winners: none

always:
  no disc floats: all(board by empty or row = 1 or not offset(it, 0, -1).empty)

bots:
  # Cells near the middle column lie on the most lines.
  estimate: sum(board where owner = player by columns - abs(2 * column - columns - 1))

look:
  colours: {P1: red, P2: yellow}
  hide: [supply]

tests:
  a column of four wins: |
    repeat 3 times:
      play P1 "drop 1"
      play P2 "drop 2"
    play P1 "drop 1"
    expect winners = [P1]
  a diagonal wins: |
    deal 1 from P1.supply to [a1, b2, c3, d1]
    deal 1 from P2.supply to [b1, c1, c2, d2, d3]
    play P1 "drop 4"
    expect winners = [P1]
  a disc lands on the one before: |
    play P1 "drop 4"
    play P2 "drop 4"
    expect d1.owner = P1 and d2.owner = P2
  a full column takes no more: |
    repeat 3 times:
      play P1 "drop 1"
      play P2 "drop 1"
    refuse P1 "drop 1"
  a full board without a line is a draw:
    options: {columns: 4, rows: 4}
    do: |
      for slot in [1, 3, 2, 4]:
        repeat 2 times:
          play P1 "drop {slot}"
          play P2 "drop {5 - slot}"
      expect draw
