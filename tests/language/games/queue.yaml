rulekit: 1
name: Queue
about: Triggers that wait their turn.
players: 2

options: {script: {default: plain, from: [plain, sealed, stopping]}}
zones:
  deck: {}
  hand: {per_player: true, seen_by: owner}
  field: {per_player: true}
  grave: {per_player: true}
pieces:
  card: {every: {value: 1..6}, start: deck}
  token: {start: deck}
variables:
  log: {holds: list of number}
  asleep: no
  last_mover: {holds: player}
setup: move first(deck) to P1.field
steps:
  score(n): add 500 to log
actions:
  pass: {}
  wipe:
    do: |
      move player.field to player.grave
      add 900 to log
  shift: {do: move P1.field to P2.field}
  dump: {do: move player.hand to player.field}
  reckon:
    do: |
      do score(7)
      ask player to pass
  nap: {do: end turn}
  finish:
    do: |
      move player.field to player.grave
      end game
triggers:
  arrival: {after: card enters players.field, do: add 100 + card.value to log}
  departure: {after: card leaves players.field, do: add 200 + card.value to log}
  death:
    after: piece enters players.grave
    when: origin = player.field and piece in destination
    do: |
      add 300 + (piece.value otherwise 0) to log
      set last_mover = player
      if piece.value = 2: move deck where value = 6 to player.field
      if piece.value = 3:
        ask player for bonus from 1..2
        add bonus to log
      if piece.value = 4: end turn
  tidy: {after: wipe, do: add 901 to log}
  scored: {after: do score, do: add 500 + n to log}
  dawn:
    after: turn begins
    do: |
      if asleep:
        set asleep = no
        end turn
  dusk: {after: turn ends, do: add if player = P1 then -1 else -2 to log}
turns: |
  take turns:
    if script = sealed: ask players together to wipe
    ask player to pass or wipe or shift or dump or reckon or nap or finish
    if script = stopping: stop
    add 0 to log
  move top(deck where type = card) to P2.field
  add 999 to log
  ask P1 to pass

tests:
  setup and arranging fire nothing: |
    move top(deck where type = card) to P1.field
    play P1 "pass"
    expect log = [0, -1]
  all leave, then all enter, then come the action's own triggers: |
    move deck where value = 2 or type = token to P1.field
    play P1 "wipe"
    expect log = [900, 201, 202, 301, 302, 300, 106, 901, 0, -1] and last_mover = P1
  a move within the places crosses nothing: |
    play P1 "shift"
    expect log = [0, -1]
  the order of a hand is not told: |
    for n in [5, 2, 4]: move deck where value = n to P1.hand
    play P1 "dump"
    expect log = [102, 104, 105, 0, -1]
  a trigger may ask: |
    move deck where value in [3, 5] to P1.field
    play P1 "wipe"
    expect last(log) = 303
    play P1 "bonus 2"
    expect log[6..99] = [303, 2, 305, 901, 0, -1]
  the queue runs before an ask: |
    play P1 "reckon"
    expect log = [500, 507]
  a trigger that ends the turn lets the others run: |
    move deck where value in [4, 5] to P1.field
    play P1 "wipe"
    expect log[5..99] = [301, 304, 305, 901, -1] and waiting = [P2]
  a turn that is cut short ends too: |
    set asleep = yes
    play P1 "nap"
    expect log = [-1, -2] and waiting = [P1]
  so does the one that stops the turns, and each line of turns runs the queue:
    options: {script: stopping}
    do: |
      play P1 "pass"
      expect log = [-1, 106, 999]
  sealed moves are all carried out first:
    options: {script: sealed}
    do: |
      move deck where value = 5 to P2.field
      play P1 "wipe"
      play P2 "wipe"
      expect log = [900, 901, 900, 901, 201, 301, 205, 305]
  the end of the game drops the queue: |
    play P1 "finish"
    expect over and log = []
