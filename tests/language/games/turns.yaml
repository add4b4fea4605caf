rulekit: 1
name: Turns
about: Who moves next, and the ways out of a turn.
players: 3

variables:
  log: {holds: list of numbers}
steps:
  note(n): add n to log
  cut_short: |
    repeat 2 times:
      end turn
    do note(99)
actions:
  pass:
  again: {do: next turn goes to player}
  skip: {do: next turn goes to left_of(left_of(player))}
  quit: {do: eliminate player}
  oust: {do: eliminate left_of(player)}
  rest:
    do: |
      do note(1)
      end turn
      do note(99)
  doze: {do: do cut_short}
  halt:
    do: |
      stop
      do note(99)
  yawn:
  poll:
    do: |
      take turns from left_of(player) until count(log) >= 2:
        ask player to vote
  nudge:
    do: |
      ask left_of(player) to rest
      do note(99)
  vote: {do: do note(5)}
triggers:
  first after resting:
    after: [rest, halt]
    do: |
      do note(2)
      stop
      do note(99)
  second after resting: {after: [rest, halt], do: do note(3)}
  tired: {after: yawn, do: end turn}
  still noted: {after: yawn, do: do note(4)}
turns: |
  take turns:
    ask player to pass or again or skip or quit or oust or rest or doze or halt or yawn
      or poll or nudge
    do note(0)

tests:
  turns go clockwise from the first seat: |
    for p in [P1, P2, P3, P1]:
      expect waiting = [p] and player = p
      refuse left_of(p) "pass"
      play p "pass"
  next turn goes to changes one turn only: |
    play P1 "again"
    play P1 "skip"
    play P3 "pass"
    expect waiting = [P1] and log = [0, 0, 0]
  the eliminated take no turns: |
    play P1 "oust"
    play P3 "quit"
    play P1 "pass"
    expect waiting = [P1]
  turns run out when nobody is left: |
    for p in seats: play p "quit"
    expect over and winners = [] and not draw
  end turn leaves an action, and its triggers still run in file order: |
    play P1 "rest"
    expect log = [1, 2, 3] and waiting = [P2]
    play P2 "pass"
    expect log = [1, 2, 3, 0]
  end turn reaches out of a loop in a step: |
    play P1 "doze"
    expect log = [] and waiting = [P2]
  end turn in a trigger lets the other triggers run: |
    play P1 "yawn"
    expect log = [4] and waiting = [P2]
  end turn in an inner action leaves the outer one too: |
    play P1 "nudge"
    play P2 "rest"
    expect log = [1, 2, 3] and waiting = [P2]
  stop leaves an action or a trigger, and the turn goes on: |
    play P1 "halt"
    expect log = [2, 3, 0]
  inner turns leave the outer order alone: |
    play P1 "poll"
    play P2 "vote"
    play P3 "vote"
    expect log = [5, 5, 0] and waiting = [P2] and player = P2

variants:
  rounds:
    turns: |
      for round in 1..2:
        take turns from seats[round + 1] until count(log) = round * 2:
          ask player to vote or pass
      take turns until yes:
        do note(99)
      take turns:
        for n in 1..3:
          ask player to pass
          if n = 2: end turn
          if player = P2: stop
        stop
    tests:
      from and until, and stop in loops that ask: |
        play P2 "vote"
        play P3 "pass"
        play P1 "vote"
        play P3 "vote"
        play P1 "vote"
        expect log = [5, 5, 5, 5]
        play P1 "pass"
        play P1 "pass"
        play P2 "pass"
        expect over
  nested:
    turns: |
      take turns:
        next turn goes to P3
        take turns from player:
          ask player to pass or rest
          stop
        do note(position(player, seats) * 10)
    tests:
      end turn and next turn belong to the innermost turns: |
        play P1 "rest"
        play P2 "pass"
        expect log = [1, 2, 3, 10] and waiting = [P3]
  opener out:
    setup: eliminate P1
    tests:
      an eliminated opener is passed over: expect waiting = [P2]
