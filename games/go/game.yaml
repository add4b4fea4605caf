rulekit: 1
name: Go
about: |
  Place stones to surround territory. P1 is Black. A group with no empty point beside it is taken.
  After two passes, count your stones and the points that only they enclose: take dead stones first.
players: 2

options:
  size: {default: 9, from: 5..19, help: Points along each side}
  komi: {default: 7, from: 0..20, help: White's points for going second. White wins a tie}

boards: {board: {grid: size x size}}
zones: {bowl: {per_player: true}}
pieces: {stone: {per_player: true, count: size * size, start: bowl}}
variables:
  passes: 0
  positions: {holds: list of number}

define:
  group(point): reach([point] by neighbours(it) where owner = point.owner)
  has_liberty(point): any(neighbours(group(point)) where empty)
  enclosed(area): unique(neighbours(area).owner) = [player]

actions:
  place:
    choose: {point: board where empty}
    require:
      Your stone would have no liberty: afterwards(has_liberty(point))
      That would repeat an earlier position: afterwards(fingerprint(board) not in positions)
    prompts: {point: "On which point?"}
    says: "{player} plays {point}."
    do: |
      move top(player.bowl) to point
      for next_door in neighbours(point):
        if next_door.owner = left_of(player) and not has_liberty(next_door):
          say "That captures {count(group(next_door))}."
          move group(next_door) to left_of(player).bowl
      set passes = 0
  pass: {says: "{player} passes.", do: add 1 to passes}

turns: |
  take turns until passes = 2:
    add fingerprint(board) to positions
    ask player to place or pass

scoring:
  stones: count(board where owner = player)
  territory: count(flatten(regions(board where empty) where enclosed(it)))
  komi: if player = P2 then komi else 0

end:
  both have passed: {winners: if score(P1) > score(P2) then P1 else P2}

always:
  every stone has a liberty: all(board where not empty by has_liberty(it))

look: {colours: {P1: black, P2: white}, hide: [bowl, passes, positions]}

tests:
  a stone with no liberty is taken: |
    deal 1 from P1.bowl to [d5, f5, e4]
    move top(P2.bowl) to e5
    play P1 "place e6"
    expect e5.empty
  a group lives and dies together: |
    deal 1 from P2.bowl to [a1, b1]
    move top(P1.bowl) to a2
    play P1 "place b2"
    expect a1.owner = P2 and b1.owner = P2
    play P2 "pass"
    play P1 "place c1"
    expect a1.empty and b1.empty
  there is no suicide, of one stone or of several: |
    deal 1 from P2.bowl to [a2, b1, g9, h8, i8]
    move top(P1.bowl) to h9
    refuse P1 "place a1"
    refuse P1 "place i9"
  a ko is taken back only after a move elsewhere: |
    deal 1 from P1.bowl to [b2, c1]
    deal 1 from P2.bowl to [a2]
    play P1 "pass"
    play P2 "place b1"
    expect b1.owner = P2
    play P1 "place a1"
    expect b1.empty
    refuse P2 "place b1"
    play P2 "place e5"
    play P1 "place f5"
    play P2 "place b1"
    expect a1.empty
  two passes end it, and points beside both colours are nobody's: |
    deal 1 from P1.bowl to board where column = 4
    deal 1 from P2.bowl to board where column = 7
    play P1 "pass"
    expect not over
    play P2 "pass"
    expect score(P1) = 36 and score(P2) = 27 + 7 and winners = [P1]
  white wins a tie:
    options: {komi: 0}
    do: |
      play P1 "place a1"
      play P2 "place i9"
      play P1 "pass"
      play P2 "pass"
      expect score(P1) = score(P2) and winners = [P2]
