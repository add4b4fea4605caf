rulekit: 1
name: Own words
about: A game's names beside the language's, and names that an ask lists.
players: 2

teams: {this: seats}
zones: {deck: {}, heap: {}, destination: {}}
boards:
  mat: {grid: 2x2, per_player: true, with: [edges]}
pieces:
  origin: {start: deck}
  card:
    holds: {crew: rule}
    list: [{name: Call, crew: count(this)}]
    start: deck
variables:
  log: {holds: list of number}
actions:
  tip: {do: move deck to heap}
triggers:
  onward: {after: origin enters heap, do: move origin to destination}
turns: |
  let one = 1
  ask P1 to tip
  ask P1 for side from [heads, tails]
  ask P1 for goods from 2 of [wood, clay, wool]
  ask P1 for n from [one]
  if side = tails and wool in goods: add n to log

tests:
  a game's names hide this, origin and destination: |
    play P1 "tip"
    expect destination.type = [origin] and heap.crew = [2]
  an ask that lists new words declares them: |
    play P1 "tip"
    play P1 "side tails"
    play P1 "goods wool wood"
    play P1 "n 1"
    expect log = [1]
  the fingerprint of several players' boards has their edges: |
    let before = fingerprint(players.mat)
    move top(deck) to first(edges(P2.mat))
    expect fingerprint(players.mat) != before
