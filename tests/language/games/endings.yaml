rulekit: 1
name: Endings
about: When a game ends, and who wins.
players: 3

variables:
  state: {holds: [calm, truce, doom, counted], start: calm}
  per_player:
    gold: 0
actions:
  pass:
  earn:
    choose:
      n: 1..9
    do: add n to player.gold
  cause:
    choose:
      what: "[truce, doom, counted]"
    do: set state = what
  resign: {do: end game}
  quit: {do: eliminate player}
  borrow:
    do: |
      ask player to earn
      set player.gold = 0
  windfall: {do: set player.gold = 9}
triggers:
  tax: {after: windfall, do: subtract 5 from player.gold}
turns: |
  take turns:
    ask player to pass or earn or cause or resign or quit or borrow or windfall
scoring:
  gold: player.gold
end:
  rich: {when: player.gold >= 5, winners: player}
  truce: {when: state = truce, winners: none}
  doom: {when: state = doom, winners: players where gold > 3}
  counted: {when: state = counted}
  audited:
    when: player.gold = 3 and player = P3
    do: |
      set player.gold = 0
      add 1 to left_of(player).gold

tests:
  an ending's do runs before the scores count: |
    play P1 "pass"
    play P2 "pass"
    play P3 "earn 3"
    expect ending = audited and winners = [P1] and P3.gold = 0
  the mover is player in the check: |
    play P1 "pass"
    expect not over and ending = none
    play P2 "earn 5"
    expect over and ending = rich and winners = [P2] and not draw and waiting = []
  the first ending that holds applies: |
    set state = truce
    play P1 "earn 5"
    expect ending = rich
  none is a draw: |
    play P1 "cause truce"
    expect over and draw and winners = []
  an empty list is a loss for all: |
    play P1 "cause doom"
    expect over and not draw and winners = []
  by default the highest scores share the win: |
    set [P2, P3].gold = 2
    play P1 "cause counted"
    expect winners = [P2, P3] and not draw
  the eliminated cannot win by score: |
    set P2.gold = 4
    set P3.gold = 1
    eliminate P2
    play P1 "cause counted"
    expect winners = [P3]
  endings wait for the outermost action: |
    play P1 "borrow"
    play P1 "earn 9"
    expect not over
  triggers run before the endings are checked: |
    play P1 "windfall"
    expect not over
  end game takes an ending that holds for any player: |
    set P3.gold = 6
    play P1 "resign"
    expect ending = rich and winners = [P3]
  failing that the highest scores win: |
    set P2.gold = 1
    play P1 "resign"
    expect over and ending = none and winners = [P2]

variants:
  short:
    turns: ask P1 to pass
    end:
      time: {winners: P3}
    tests:
      the ending without when applies when the turns run out: |
        set P2.gold = 6
        play P1 "pass"
        expect ending = time and winners = [P3]
  income:
    turns: |
      take turns:
        ask player to pass
        add 5 to player.gold
    tests:
      endings are checked at the end of a turn: |
        play P1 "pass"
        expect winners = [P1]
  early:
    setup: |
      ask P1 to earn
      set P1.gold = 0
    tests:
      endings are never checked during setup: |
        play P1 "earn 9"
        expect not over
  sealed:
    turns: |
      repeat:
        ask players together to earn
    tests:
      after sealed moves the winners are pooled: |
        play P3 "earn 5"
        play P2 "earn 1"
        play P1 "earn 9"
        expect winners = [P1, P3] and P2.gold = 1
  undecided:
    end:
      counted: {winners: if P1.gold > 0 then players where gold > 3 else none}
    tests:
      one ending may give a draw: |
        play P1 "cause counted"
        expect draw
      or a shared loss: |
        set P1.gold = 1
        play P1 "cause counted"
        expect over and winners = [] and not draw
