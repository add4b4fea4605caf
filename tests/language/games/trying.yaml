rulekit: 1
name: Trying
about: What would be after a step, what can be reached, and fingerprints.
players: 2-3

boards:
  board: {grid: 4x3}
zones:
  bowl: {per_player: true}
  deck: {}
  heap: {}
pieces:
  stone: {per_player: true, count: 6, start: bowl}
  card: {every: {value: 1..5}, start: deck}
  die: {sides: 6, start: heap}
variables:
  round: 1
  log: {holds: list of number}
  per_piece: {crowned: no}
define:
  everything: fingerprint(board, deck, heap, seats.bowl, round, log, players)
  group(s): reach([s] by neighbours(it) where owner = s.owner)
  deepest(n): if n = 0 then round else supposing(advance(n), deepest(n - 1))
steps:
  advance(n): add n to round
  put(p, cells): |
    for c in cells: move top(p.bowl) to c
  upset: |
    say "Nobody hears this."
    move deck[2] to a1
    move deck where value > 3 to heap
    deal 1 from deck to [b1, c1]
    rotate [a1, b1, heap]
    set every(die).value = 4
    add 7 to log
    set top(a1).crowned = yes
    eliminate P2
    end game
    set round = 99
actions:
  place:
    choose: {point: board where empty}
    require:
      Not next to your own: afterwards(count(group(point)) = 1)
      No more than three: afterwards(count(board where owner = player) <= 3)
      Not in the corner: point != d3
    do: move top(player.bowl) to point
  shed:
    choose: {card: deck}
    require:
      The rest must add up to an even number: afterwards(sum(deck.value) mod 2 = 0)
    do: move card to heap
  pass: {}
triggers:
  counting: {after: [place, card enters heap], do: add 1 to round}
turns: |
  take turns until round > 8:
    ask player to place or shed or pass

tests:
  supposing leaves no trace: |
    let before = everything
    expect supposing(upset, [count(a1), count(heap), count(players), round, sum(log)]) = [3, 1, 1, 1, 7]
    expect everything = before and deck.value = [1, 2, 3, 4, 5] and top(heap).value = 1
    expect a1.empty and not over
  it may be nested, and stand in a filter: |
    expect deepest(4) = 11 and round = 1
    expect (deck as c where supposing(upset, c in heap)).value = [3]
  a definition that leads back to itself through it counts each level once: |
    expect deepest(150) = 1 + sum(1..150)
  afterwards tries the action, but not its triggers: |
    do put(P1, [a1, c1])
    refuse P1 "place b1"
    refuse P1 "place d3"
    refuse P1 "shed 2"
    play P1 "place a3"
    play P2 "shed 3"
    refuse P1 "place c3"
    expect round = 3 and count(P1.bowl) = 3
  reach gives each once, the nearest first: |
    expect reach([1] by [2 * it, 3 * it] where it < 10) = [1, 2, 3, 4, 6, 9, 8]
    expect count(reach([0] by if it < 99 then it + 1 else none)) = 100
    expect reach([[1]] by [it + [1]] where count(it) < 3) = [[1], [1, 1]]
    expect reach(P1 by left_of(it)) = players and count(reach([a1])) = 12
    do put(P1, [a1, a2, b2, d1])
    expect group(a1) = [a1, a2, b2] and 2 in group(a1).row and d1 not in group(a1)
  reach goes no further than it is followed: |
    expect any(reach([1] by it + 1) where it = 50)
  reach may start from nothing, or from an empty list: |
    expect reach([] by [it]) = [] and not any(group(none)) and regions([]) = []
    expect reach([[]] by [it + [1]] where count(it) < 2) = [[], [1]]
  regions stay inside the list: |
    do put(P2, [b1, b2, b3])
    expect regions(board where empty) = [[a1, a2, a3], [c1, d1, c2, d2, c3, d3]]
    expect regions([5, 1, 2, 7, 6, 1] by it + 1) = [[5, 7, 6], [1, 2]] and regions(board where no) = []
  like pieces have the same fingerprint: |
    do put(P1, [a1, b1])
    let before = fingerprint(board)
    rotate [a1, b1]
    expect fingerprint(board) = before and fingerprint(board, 1) != fingerprint(board, 2)
    set top(a1).crowned = yes
    expect fingerprint(board) != before
    reset top(a1)
    rotate [a1, c1]
    expect fingerprint(board) != before and fingerprint([1, 2], [3]) != fingerprint([1], [2, 3])
