# No game, but every shape of choice that is drawn or listed in its own way: twins, repeats, none,
# sets, lists that depend on earlier choices, and filters over stacks and several boards.
rulekit: 1
name: Awkward
players: 2-3

boards:
  field: {grid: 4x3}
  lane: {track: 0..4}
zones:
  hand: {per_player: true, seen_by: owner}
  pool: {}
pieces:
  coin: {every: {value: 1..2}, count: 9, start: players.hand}
  gem: {every: {value: 3..5}, start: pool}
  stone: {per_player: true, count: 4, start: pool}
variables:
  last: {holds: piece}
  total: 0

define:
  near(cell): neighbours(cell) + diagonals(cell)
  own: field where owner = player

actions:
  one:
    choose: {coin: player.hand + pool}
    do: set last = coin
  some:
    choose: {coins: 1..3 of player.hand}
    require: {Too much: sum(coins.value) < 5}
    do: add count(coins) to total
  repeats:
    choose:
      number: "[1, 2, 2, last.value, total mod 3]"
  numbers:
    choose:
      picked: 2 of [1, 1, 2, 3]
  place:
    choose:
      stone: pool where owner = player
      cell: field where empty or owner != player
    do: move stone to cell
  slide:
    choose:
      origin: own
      target: near(origin) where owner != player and it not in (field where row = 2 and not empty)
    do: move top(origin) to target
  park:
    choose:
      cell: lane where empty
    do: move top(pool where type = gem) to cell
  two:
    choose:
      one: player.hand
      other: player.hand where it != one
  pass:

turns: |
  take turns:
    ask player to place if able
    ask player to one
    ask player to some
    ask player to slide otherwise pass
    ask player to repeats
    ask player to park or numbers or two
    ask player to two
    shuffle field where count(it) > 1

scoring:
  cells: count(own) + 10 * count(lane where not empty)
  edge: max(own where column = 1 by row)
  corner: if all(field where row = 1 by owner = player or empty) then 1 else 0

end:
  line: {when: "has_line(field where column < 4, player, 3) and total > 20", winners: player}
  long enough: {when: total > 40}
