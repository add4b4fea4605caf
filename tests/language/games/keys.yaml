rulekit: 1
name: Keys
about: Named elements, slices, zones and variables with `each`, and `reset`.
players: 2

zones:
  piles: {each: colour}
  shelves: {per_player: true, each: [high, low]}
  by_cost: {each: cost}
  deck: {}
boards:
  path: {track: 0..5}
pieces:
  card:
    list:
      - {name: Ash, colour: red, cost: 2, red: 1, blue: 0, count: 2}
      - {name: Elm, colour: blue, cost: 5, red: 3, blue: 4}
    start: piles
  chip: {every: {worth: 1..5}, start: deck}
variables:
  bank: {each: colour, start: if it = red then 7 else 5}
  runs: {holds: list of list of number}
  round: 1
  wanted: {holds: colour}
  stock: count(deck)
  per_player:
    gems: {each: colour, start: 0}
    notes: {each: colour, holds: list of number}
    vote: {holds: player, start: P2}
  per_piece: {wounds: 0, tapped: no}
  per_cell: {visits: 1}
define:
  price(c, p): sum(every(colour) by max(0, c[it] - p.gems[it]))
  hands: [pair, "two pair"]
actions: {pass: {}}
turns: ask P1 to pass

tests:
  as names the element, and leaves it alone: |
    expect best(players as p by count(players where vote = p)) = [P2]
    expect count(deck where any(deck as other where other.worth > worth)) = 4
    expect sum(deck as c where c.worth > 3 by c.worth * 2) = 18
    expect count(deck as c where c.worth > 1 where c.worth < 4) = 2
    expect top(deck) in deck as c where c.worth = 5
  a list of new words may have a name of several: |
    expect pair < "two pair" and last(hands) = "two pair"
  a slice is cut to the list: |
    expect deck[2..4].worth = [2, 3, 4] and deck[4..9].worth = [4, 5]
    expect deck[-3..1].worth = [1] and deck[4..2] = [] and deck[7..9] = []
    expect path[0..1] = [path[0], path[1]]
  lists lose one copy, turn round and give their subsets: |
    expect without([1, 2, 1, 3], [1, 4]) = [2, 1, 3] and [1, 2, 1] - [1] = [2]
    expect without([1, 1, 1], [1, 1]) = [1] and without([1, 2], 2) = [1]
    expect reversed(deck).worth = [5, 4, 3, 2, 1]
    expect subsets([1, 2, 3], 2) = [[1, 2], [1, 3], [2, 3]]
    expect count(subsets(deck, 0)) = 1 and subsets(deck, 6) = []
  a variable holds lists of lists: |
    set runs = [[1, 2], [3]]
    add [[4]] to runs
    expect runs = [[1, 2], [3], [4]] and runs[1][2] = 2
  a zone has a place for each value: |
    expect piles[red].name = [Ash, Ash] and piles[blue].name = [Elm] and count(piles) = 2
    expect piles[wanted] = none and piles[1] = piles[red]
    for c in every(card): move c to by_cost[c.cost]
    expect count(by_cost[2]) = 2 and by_cost[3] = none
    move by_cost[5] to P2.shelves[low]
    expect players.shelves[low].empty = [yes, no]
  a variable has a value for each: |
    expect bank[red] = 7 and bank = [7, 5] and bank[wanted] = none
    set wanted = blue
    add 2 to P2.gems[wanted]
    add 1 to players.gems[red]
    expect P1.gems = [1, 0] and P2.gems = [1, 2] and players.gems[blue] = [0, 2]
    add 3 to P1.notes[blue]
    expect P1.notes = [[], [3]] and P2.notes[blue] = []
    set players.gems = 4
    expect sum(players.gems) = 16
  a name picks an attribute: |
    set P1.gems[blue] = 1
    expect price(top(piles[blue]), P1) = 6 and top(piles[red])[wanted] = none
    set wanted = red
    expect piles[red][wanted] = [1, 1]
  reset gives first values back: |
    set round = 9
    set wanted = red
    set bank = 0
    set players.gems = 3
    move top(deck) to path[2]
    set stock = 0
    reset [round, wanted, bank[red], P1.gems, stock]
    expect round = 1 and wanted = none and bank = [7, 0] and stock = 5
    expect P1.gems = [0, 0] and P2.gems = [3, 3]
    reset P2
    expect P2.gems = [0, 0]
  reset takes pieces and cells: |
    set every(chip).wounds = 2
    set every(chip).tapped = yes
    set path.visits = 4
    reset top(deck)
    reset path[1]
    expect deck.wounds = [2, 2, 2, 2, 0] and not top(deck).tapped and sum(path.visits) = 21
    reset deck
    expect not any(deck where tapped)
