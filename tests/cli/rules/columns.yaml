rulekit: 1
name: Columns
about: Fill the last square.
players: 2
options:
  height: {default: 2, from: 1..9, help: Squares in a column}
boards:
  board: {grid: 3 x height}
zones:
  supply: {per_player: true}
pieces:
  disc: {per_player: true, count: 14, start: supply}
actions:
  drop:
    choose:
      slot: 1..3
    require:
      That column is full: any(board where column = slot and empty)
    do: move top(player.supply) to first(board where column = slot and empty)
turns: |
  take turns:
    ask player to drop
scoring:
  discs: count(pieces(board) where owner = player)
  corner: 2 * count(pieces(board[1]) where owner = player)
end:
  full board:
    when: not any(board where empty)
variants:
  tall:
    about: Five squares in a column.
    options:
      height: {default: 5}
