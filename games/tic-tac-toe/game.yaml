rulekit: 1
name: Tic-tac-toe
about: Take turns to mark a square. The first to get three in a row, a column or a diagonal wins.
players: 2

options:
  size: {default: 3, from: 3..9, help: Squares along each side}
  line: {default: 3, from: 3..5, help: Marks in a row that win. A whole side always does}
boards:
  board: {grid: size x size}
zones:
  supply: {per_player: true}
pieces:
  token: {per_player: true, count: (size * size + 1) / 2, start: supply}

actions:
  mark:
    choose: {square: board}
    require: {That square is taken: square.empty}
    prompts: {square: Mark a square}
    says: "{player} marks {square}."
    do: move top(player.supply) to square

turns: |
  take turns:
    ask player to mark

end:
  a line: {when: "has_line(board, player, min(line, size))", winners: player}
  full board: {when: all(board by not empty), winners: none}

look:
  symbols: {P1: X, P2: O}
  hide: [supply]

tests:
  a diagonal wins: |
    play P1 "mark a1"
    play P2 "mark a2"
    play P1 "mark b2"
    play P2 "mark a3"
    play P1 "mark c3"
    expect winners = [P1]
  a square is marked once: |
    play P1 "mark b2"
    refuse P2 "mark b2"
  a full board without a line is a draw: |
    deal 1 from P1.supply to [a1, c1, a2, b3]
    deal 1 from P2.supply to [b1, b2, a3, c2]
    play P1 "mark c3"
    expect draw
  a line on the last square is a win: |
    deal 1 from P1.supply to [a1, b2, a2, b3]
    deal 1 from P2.supply to [b1, c1, a3, c2]
    play P1 "mark c3"
    expect winners = [P1]
  a larger board can ask for a longer line:
    options: {size: 5, line: 4}
    do: |
      deal 1 from P1.supply to [b5, c5]
      play P1 "mark d5"
      expect not over
      play P2 "mark a5"
      play P1 "mark e5"
      expect winners = [P1]
