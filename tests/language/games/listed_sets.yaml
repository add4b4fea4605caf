rulekit: 1
name: Listed sets
about: A choice among listed sets, in which something stands twice.
players: 2

zones: {deck: {}}
boards:
  board: {grid: 2x1}
pieces:
  card: {every: {value: [7]}, start: deck}
variables:
  per_player: {named: 0}
actions:
  aim:
    choose:
      cells: "[[a1, a1], [a1, b1]]"
    do: add count(cells) to player.named
  take:
    choose:
      ends: "[[first(deck), top(deck)]]"
    do: add count(ends) to player.named
turns: ask players together to aim or take

tests:
  a move can name a place twice, and a piece once: |
    refuse P1 "aim b1 b1"
    play P1 "aim a1 a1"
    play P2 "take 7"
    expect players.named = [2, 1]
