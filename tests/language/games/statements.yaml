rulekit: 1
name: Statements
about: Blocks, loops, steps, and the statements that move pieces.
players: 3

zones:
  deck: {}
  pile: {}
  hand: {per_player: true}
pieces:
  card: {every: {value: 1..7}, start: deck}
variables:
  log: {holds: list of numbers}
steps:
  note(n): add n to log
  count_to(n): |
    for i in 1..9:
      if i > n: stop
      do note(i)
    do note(0)
  note_if_handed_over: |
    let player = P1
    do hand_over
    if player = P2: do note(2)
  hand_over: set player = left_of(player)
  unless_big(n): |
    if n > 5: stop
    do note(n)
  note_later(n): |
    set log = []
    do note(n)
actions:
  pass:
turns: |
  repeat:
    ask P1 to pass

tests:
  if chooses one block: |
    for n in 1..4:
      if n = 1:
        do note(10)
      else if n < 3: do note(20)
      else if n < 4:
        do note(30)
      else: do note(40)
    expect log = [10, 20, 30, 40]
  an else belongs to the if that it lines up with: |
    if no:
      if yes: do note(1)
    else:
      do note(2)
    expect log = [2]
  for goes through the list as it was: |
    for c in deck:
      move top(deck) to pile
      do note(c.value)
    expect log = 1..7 and deck.empty
  repeat counts its rounds once: |
    let n = 3
    repeat n times:
      add 1 to n
    repeat 0 times: do note(1)
    repeat -1 times: do note(1)
    expect n = 6 and log = []
  until is tested before each round: |
    repeat until yes: do note(1)
    repeat until count(log) = 2: do note(2)
    expect log = [2, 2]
  stop leaves only the innermost loop: |
    for a in 1..2:
      repeat:
        do note(a)
        stop
      do note(0)
    expect log = [1, 0, 2, 0]
  stop in a step's loop leaves the loop: |
    do count_to(2)
    expect log = [1, 2, 0]
  stop in a step leaves the step and not its caller's loop: |
    for n in [1, 9, 2]: do unless_big(n)
    expect log = [1, 2]
  a step's values are worked out before it runs: |
    set log = [5, 5]
    do note_later(count(log))
    expect log = [2]
  move puts pieces on top, in order: |
    move deck where value in [2, 5] to pile
    move first(deck) to pile
    move first(pile) to pile
    expect pile.value = [5, 1, 2] and deck.value = [3, 4, 6, 7]
  a piece listed twice moves once: |
    move [top(deck), top(deck)] to pile
    expect pile.value = [7]
  deal gives one at a time from the top: |
    deal 2 from deck to players.hand
    expect P1.hand.value = [7, 4] and P3.hand.value = [5, 2] and deck.value = [1]
  deal stops when the pieces run out: |
    deal 3 from deck to players.hand
    expect each(players by count(hand)) = [3, 2, 2]
  deal takes from any list: |
    deal 2 from deck where value < 4 to pile
    deal 0 from deck to pile
    expect pile.value = [3, 2]
  move gathers several places: |
    deal 1 from deck to players.hand
    move players.hand to pile
    expect pile.value = [7, 6, 5]
  rotate passes each place's pieces on: |
    deal 1 from deck to [P1.hand, P3.hand]
    rotate players.hand
    expect P1.hand.value = [6] and P2.hand.value = [7] and P3.hand.empty
  shuffle keeps each place's pieces: |
    deal 3 from deck to pile
    let orders = []
    repeat 60 times:
      shuffle [deck, pile]
      add [pile.value] to orders
    expect sorted(deck.value) = 1..4 and count(unique(orders)) = 6
  a step may set the player that its caller has named: |
    set log = []
    do note_if_handed_over
    expect log = [2]
