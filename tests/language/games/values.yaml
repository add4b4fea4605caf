rulekit: 1
name: Values
about: Operators, precedence, lists and none.
players: 2-3

zones:
  deck: {}
  bare: {}
  box: {}
pieces:
  card: {every: {suit: [clubs, hearts], rank: [9..10, J, Q]}, label: "{rank}{suit}", start: deck}
  coin:
    list:
      - {name: copper, worth: 1}
      - {name: gold bar, worth: 5, shiny: yes}
      - {name: button}
    start: box
variables:
  zero: 0
  two: 2
  nothing: {holds: number}
  no_one: {holds: player}
  no_card: {holds: card}
  no_place: {holds: place}
actions:
  quit: {do: eliminate player}
turns: ask P1 to quit

tests:
  products bind tighter than sums: |
    expect 1 + two * 3 = 7 and (1 + two) * 3 = 9
    expect 10 - 3 - two = 5 and 24 / 4 / two = 3 and 7 mod 4 * two = 6
  powers bind tighter than a minus sign, and from the right: |
    expect -two ^ 2 = -4 and (-two) ^ 2 = 4 and two ^ 3 ^ 2 = 512 and two * 3 ^ 2 = 18
    expect zero ^ 0 = 1 and 1 - -two = 3
  division rounds down: |
    expect 7 / two = 3 and -7 / two = -4 and 7 / -two = -4 and (zero - 7) / 2 = -4
  mod has the sign of its right side: |
    expect -7 mod (two + 1) = 2 and 7 mod -3 = -2 and (zero - 1) mod 4 = 3
  a range is looser than a sum: |
    expect 1..two + 1 = [1, 2, 3] and two - 1..2 = [1, 2] and 3..two = [] and -1..zero = [-1, 0]
    expect two in 1..3 and 4 not in 1..3
  or is looser than and, and that than not: |
    expect yes or no and no
    expect not ((yes or no) and no)
    expect not two = 3
    expect not (not yes and no)
    expect not not yes
  conditions are worked out only as far as needed: |
    expect zero = 0 or 1 / zero = 1
    expect not (zero != 0 and 1 / zero = 1)
    expect (if zero = 0 then 5 else 1 / zero) = 5
    expect (first([two]) otherwise 1 / zero) = 2
  if takes all that follows else: |
    let n = if two = 2 then 1 else 2 + 10
    expect n = 1
    expect (if two = 1 then 10 else if two = 2 then 20 else 30) = 20
  every comparison: |
    expect two < 3 and two <= 2 and two > 1 and two >= 2 and two != 3
    expect not two < 2 and not two > 2 and not two != 2
  lists compare in dictionary order: |
    expect [1, 9] < [two, 0] and [two] < [two, 0] and [two, 1] > [two, 0] and [] < [two]
    expect [1, two] != [two, 1]
  names are ordered as first listed: |
    let ten = first(deck where rank = 10)
    expect ten.rank < J and ten.rank > 9 and ten.suit < hearts
    expect max(deck.rank) = Q and min(deck.rank) = 9
    expect unique(sorted(deck.rank)) = [9, 10, J, Q]
  lists are joined and taken from each other: |
    expect [1] + [two, 1] = [1, 2, 1] and [1] + two = [1, 2] and two + [1] = [2, 1]
    expect [1, two, 1, 3] - [1] = [2, 3] and [1, two] - 2 = [1]
    expect players - P1 = [P2] and count(deck + box) = 11 and count(deck - top(deck)) = 7
  lists count from one: |
    expect [5, 6, 7][two] = 6 and deck[1] = first(deck) and deck[8] = top(deck)
    expect [[1], [two, 3]][2][1] = 2
  an attribute of a list is that of each element: |
    expect box.worth = [1, 5, none] and box.name = [copper, "gold bar", button]
  where names the element it, and its attributes stand bare: |
    expect (1..6 where it mod two = 0) = [2, 4, 6]
    expect count(deck where suit = hearts and it.rank >= J) = 2
    expect count(deck where suit = hearts where rank = Q) = 1
  where filters the last operand of a comparison: |
    expect top(deck) in deck where suit = hearts
    expect top(deck) not in deck where suit = clubs
    expect [2] = 1..3 where it = two
  otherwise replaces none and an empty list: |
    expect (nothing otherwise 4) = 4 and (first([zero]) otherwise 4) = 0
    expect count(deck where no otherwise box) = 3 and count(bare otherwise box) = 3
    expect count(deck where rank = Q otherwise box) = 2
    expect (no_one otherwise no_one otherwise P2) = P2
  otherwise binds to the last operand: |
    expect 4 = nothing otherwise 4
    expect top(box) in deck where no otherwise box
  a place is its pieces from the bottom up, but is compared by identity: |
    expect deck.label[1] = "9clubs" and top(deck).label = "Qhearts"
    move box to deck
    expect box != bare and pieces(box) = pieces(bare) and box = [] and top(deck).place = deck
  what is missing is none: |
    expect first(bare) = none and top(bare) = none and last([]) = none
    expect deck[9] = none and deck[zero] = none and deck[zero - 1] = none and deck[nothing] = none
    expect top(deck).worth = none and top(box).worth = none
  an attribute or function of none is none: |
    expect no_card.suit = none and no_card.place = none and no_card.owner = none
    expect no_card.label = none and left_of(no_one) = none and no_place.owner = none
    expect others(no_one) = [] and count(no_place) = 0
  as a condition none is no, and a piece or player is yes: |
    expect not no_card and not no_one and not none and not no_card.shiny
    expect top(deck) and P1 and first(deck)
  none is neither lower nor higher than anything: |
    expect not nothing < 1 and not nothing > 1 and not nothing <= 1 and not nothing >= nothing
    expect not no_card.rank < Q
    expect nothing != 0 and nothing = none
  inside a list none sorts first: |
    expect [nothing] < [-5] and sorted([3, nothing, -1]) = [none, -1, 3]
    expect first(sorted(box by worth)).name = button
  sum, min and max skip none: |
    expect sum(box.worth) = 6 and min(box.worth) = 1 and max(box by worth) = 5
    expect max([nothing]) = none and sum([nothing]) = 0 and min(nothing, 4) = 4
  moving none does nothing: |
    move no_card to bare
    move none to bare
    move [no_card, top(deck)] to bare
    move no_card to no_place
    expect count(bare) = 1
  a blank in a yes/no attribute is no: |
    expect box.shiny = [no, yes, no] and count(box where not shiny) = 2
  seats are everyone, and players those still in:
    players: 3
    do: |
      eliminate P2
      expect seats = [P1, P2, P3] and players = [P1, P3]
  a seat that nobody has is none: expect P3 = none
  a line may break inside brackets and around operators: |
    let n = 1 +
      2
      + 3   # A comment may follow.
    let some = deck
      where suit = hearts
      and rank in [
        J,
        Q
      ]
    let m = if n = 6
      then count(some)
      else 0
    let k = if n = 5 then
      0 else
      n
      - 1
    expect n = 6 and m = 2 and k = 5
