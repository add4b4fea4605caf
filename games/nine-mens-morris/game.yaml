# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Nine Men's Morris
about: |
  Take turns to place your nine men, and then to move one along a line to the next point. Three in
  a line make a mill, and take an opposing man. With only three men left you may fly to any point.
  A player who is down to two men, or cannot move, loses.
players: 2

options:
  flying: {default: yes, help: Whether a player with three men may move to any point}
  patience: {default: 50, from: 5..200, help: Moves each without a mill that draw the game}

boards:
  board:
    lines: [
      [a7, d7, g7], [b6, d6, f6], [c5, d5, e5], [a4, b4, c4],
      [e4, f4, g4], [c3, d3, e3], [b2, d2, f2], [a1, d1, g1],
      [a1, a4, a7], [b2, b4, b6], [c3, c4, c5], [d5, d6, d7],
      [d1, d2, d3], [e3, e4, e5], [f2, f4, f6], [g1, g4, g7]]
zones:
  hand: {per_player: true}
  lost: {per_player: true}
pieces:
  stone: {per_player: true, count: 9, start: hand}
variables:
  quiet_moves: 0

define:
  rival: left_of(player)
  held(p): board where owner = p
  men_left(p): count(every(stone)) / 2 - count(p.lost)
  in_mill(point): any(lines(point) as line by all(line by owner = point.owner))

steps:
  arrive(man, point): |
    move man to point
    if in_mill(point):
      say "{player} closes a mill."
      set quiet_moves = 0
      ask player to take

actions:
  place:
    about: Put a man on an empty point.
    choose:
      point: board where empty
    require:
      All your men are placed: not player.hand.empty
    prompts: {point: Place a man}
    says: "{player} places a man on {point}."
    do: do arrive(top(player.hand), point)
  move:
    about: Move a man along a line to the next point, or anywhere if you can fly.
    choose:
      man: pieces(held(player))
      point: if flying and men_left(player) = 3 then board else neighbours(man.place)
    require:
      That point is taken: point.empty
    prompts: {man: Move a man, point: "Where does the man on {man.place} go?"}
    says: "{player} moves from {man.place} to {point}."
    do: |
      add 1 to quiet_moves
      do arrive(man, point)
  take:
    about: Take an opposing man off the board.
    choose:
      man: pieces(held(rival))
    require:
      A man in a mill is safe while any stands outside one: |
        not in_mill(man.place) or all(held(rival) by in_mill(it))
    prompts: {man: You have a mill. Take an opposing man}
    says: "{player} takes the man on {man.place}."
    do: move man to rival.lost

turns: |
  take turns:
    ask player to place otherwise move

end:
  two men left:
    when: men_left(rival) < 3
    winners: player
  no move left:
    when: not can(rival, place) and not can(rival, move)
    winners: player
  no progress:
    when: quiet_moves = 2 * patience
    winners: none

always:
  one man to a point: all(board by count(it) <= 1)

bots:
  estimate: 8 * men_left(player) + count(neighbours(held(player)) where empty)

look:
  colours: {P1: white, P2: black}
  titles: {hand: to place, quiet_moves: moves without a mill}

variants:
  lasker:
    about: Ten men each, and you may move a man before all are placed.
    pieces: {stone: {count: 10}}
    turns: |
      take turns:
        ask player to place or move
    tests:
      a man may move while others are in hand: |
        play P1 "place a1"
        play P2 "place g7"
        play P1 "move a1 a4"
        expect count(P1.hand) = 9

tests:
  men are placed before any moves: |
    play P1 "place a1"
    refuse P2 "place a1"
    play P2 "place g7"
    refuse P1 "move a1 a4"
  a mill takes a man, but not from a mill: |
    deal 1 from P1.hand to [a1, d1]
    deal 1 from P2.hand to [a7, d7, g7, b4]
    play P1 "place g1"
    refuse P1 "take a7"
    play P1 "take b4"
    expect count(P2.lost) = 1 and waiting = [P2]
  two mills at once take one man, from a mill if there is no other: |
    deal 1 from P1.hand to [d1, g1, a4, a7]
    deal 1 from P2.hand to [b2, d2, f2]
    play P1 "place a1"
    play P1 "take d2"
    expect waiting = [P2]
  four men walk, and three fly: |
    deal 1 from P1.hand to [a1, d1, b4, f6]
    deal 1 from P2.hand to [a7, d7, e3]
    for p in players: move p.hand to p.lost
    refuse P1 "move a1 g4"
    play P1 "move a1 a4"
    play P2 "move e3 g7"
    play P2 "take a4"
    play P1 "move b4 g1"
  without flying three men walk too:
    options: {flying: no}
    do: |
      deal 1 from P1.hand to [a1, d1, b4]
      move P1.hand to P1.lost
      refuse P1 "move b4 g1"
      play P1 "move b4 a4"
  two men lose: |
    deal 1 from P1.hand to [a1, d1]
    deal 1 from P2.hand to [a7, d7, e3]
    move P2.hand to P2.lost
    play P1 "place g1"
    play P1 "take e3"
    expect winners = [P1]
  a player who is shut in loses: |
    deal 1 from P2.hand to [a1, g1, a7, g7]
    move P2.hand to P2.lost
    deal 1 from P1.hand to [d1, a4, g4]
    play P1 "place d7"
    expect winners = [P1]
  moving without a mill draws:
    options: {patience: 6}
    do: |
      deal 1 from P1.hand to [a1, d2, e3]
      deal 1 from P2.hand to [g7, d6, c5]
      for p in players: move p.hand to p.lost
      repeat 3 times:
        expect not over
        play P1 "move a1 a4"
        play P2 "move g7 g4"
        play P1 "move a4 a1"
        play P2 "move g4 g7"
      expect draw
