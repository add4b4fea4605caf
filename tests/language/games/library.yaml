rulekit: 1
name: Library
about: The functions on lists and players.
players: 4

zones:
  deck: {}
  bare: {}
  hand: {per_player: true}
pieces:
  card: {every: {suit: [spades, clubs], value: 1..3}, label: "{suit}{value}", start: deck}
  chip: {count: 2, start: P1.hand}
variables:
  per_player:
    gold: 0
actions:
  buy(price):
    require:
      Too dear: player.gold >= price
  lay:
    choose:
      card: player.hand
  quit: {do: eliminate player}
turns: ask P1 to lay or quit
scoring:
  gold: player.gold * 2
  cards: top(player.hand).value

tests:
  count: expect count(deck) = 6 and count(bare) = 0 and count(players) = 4 and count([none]) = 1
  any: |
    expect any(deck) and not any(bare) and any([0]) and not any([no, no]) and not any([none])
    expect any(deck by value = 3) and not any(deck by value = 4)
  all: expect all(deck by value < 4) and not all(deck by value < 3) and all(bare by no)
  first, last and top: |
    expect first(deck).label = "spades1" and last(deck) = top(deck) and last(1..4) = 4
    expect top(deck where suit = spades).value = 3
  pieces: expect pieces(players.hand) = every(chip) and count(pieces([deck, P1.hand])) = 8
  flatten: expect flatten([[1], [], [2, 3]]) = [1, 2, 3]
  unique keeps the first of each: expect unique([3, 1, 3, 2, 1]) = [3, 1, 2]
  all_different: expect all_different(deck) and not all_different(deck.suit) and all_different([])
  position: |
    expect position(7, [5, 7, 7]) = 2 and position(6, [5]) = none
    expect position(clubs, deck.suit) = 4 and position(top(deck), deck) = 6
  sum: expect sum(deck.value) = 12 and sum(deck by value * value) = 28 and sum(bare.value) = 0
  min and max give keys: |
    expect min(deck by value) = 1 and max(deck by -value) = -1 and max(bare.value) = none
    expect min(4, 2) = 2 and max(4, 2, 9) = 9 and max(deck by suit) = clubs
  best and worst give all that tie: |
    expect best(deck by value).label = ["spades3", "clubs3"] and best(bare by value) = []
    expect worst(deck by suit).value = [1, 2, 3] and best([1, 3, 3]) = [3, 3]
  a list of keys breaks ties: |
    expect best(deck by [value, suit]).label = ["clubs3"]
    expect worst(deck by [suit = clubs, -value]).label = ["spades3"]
  sorted keeps the order of ties: |
    expect sorted(deck by -value).label[1] = "spades3" and sorted([3, 1, 2]) = [1, 2, 3]
  each: expect each(1..3 by it * it) = [1, 4, 9]
  groups: |
    expect groups(1..5 by it mod 2) = [[1, 3, 5], [2, 4]]
    expect each(groups(deck by suit) by count(it)) = [3, 3]
  a list that is always empty: |
    expect sum([]) + 1 = 1 and all([]) and not any([] by it > 1) and max([] by value) = none
    expect sorted([]) = [] and count([] where it > 1) = 0
  abs: expect abs(-3) = 3 and abs(3) = 3
  every: |
    expect count(every(card)) = 6 and every(suit) = [spades, clubs] and every(value) = [1, 2, 3]
  others start on the left: |
    expect others(P3) = [P4, P1, P2]
    eliminate P4
    expect others(P3) = [P1, P2] and others(P4) = [P1, P2, P3]
  left_of skips those who are out: |
    expect left_of(P4) = P1
    eliminate P2
    expect left_of(P1) = P3
    eliminate [P3, P4]
    expect left_of(P1) = P1
  score adds the rows, and none counts nothing: |
    set P2.gold = 4
    expect score(P2) = 8
    move top(deck) to P2.hand
    expect score(P2) = 11 and best(players by score(it)) = [P2]
  can: |
    set P2.gold = 3
    expect can(P1, lay) and not can(P2, lay) and can(P2, buy(3)) and not can(P2, buy(4))
