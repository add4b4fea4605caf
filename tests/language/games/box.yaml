rulekit: 1
name: Box
about: Pieces, zones, variables, options and overlays.
players: 2-3

options:
  highest: {default: 3, from: 2..5, help: The last number}
  jokers: no
  length: {default: short, from: [short, long]}
zones:
  deck: {}
  hand: {per_player: true}
  piles: {count: count(players) + 1}
  slots: {per_player: true, count: 2}
  tray: {}
pieces:
  card: {every: {suit: [clubs, hearts], value: 1..highest}, start: deck}
  joker: {count: if jokers then 2 else 0, start: deck}
  hero:
    list:
      - {name: elf, might: 2, count: 3}
      - {name: dwarf, might: 4}
    count: if length = long then 2 else 1
    start: piles
  pawn: {per_player: true, count: 2, start: hand}
  flag: {per_player: true, start: "player.slots[2]"}
  die: {sides: 6, start: tray}
  low_die: {sides: 0..5, start: tray}
variables:
  round: 1
  limit: highest * 2
  open: yes
  leader: {holds: player, start: P2}
  phase: {holds: [bidding, playing], start: bidding}
  spare: {holds: number}
  done: {holds: yes/no}
  motto: {holds: text}
  trump: {holds: suit}
  champion: {holds: hero}
  spot: {holds: place}
  bids: {holds: list of numbers}
  order: {holds: list of players, start: players}
  per_player:
    gold: 5
    rival: left_of(player)
  per_piece:
    crowned: no
actions:
  pass:
turns: ask P1 to pass
scoring:
  gold: player.gold

tests:
  every makes each combination: |
    expect deck.label = ["clubs-1", "clubs-2", "clubs-3", "hearts-1", "hearts-2", "hearts-3"]
  options change sizes:
    options: {highest: 5, jokers: yes, length: long}
    do: |
      expect count(every(card)) = 10 and count(every(joker)) = 2 and count(every(hero)) = 8
      expect limit = 10 and jokers and top(deck).label = "joker"
  a row's count gives its copies, and its name its label: |
    expect every(hero).label = ["elf", "elf", "elf", "dwarf"]
  pieces are shared out among several starting places: expect each(piles by count(it)) = [2, 1, 1]
  a size may use the number of players:
    players: 3
    do: expect count(piles) = 4 and count(every(pawn)) = 6
  each player's pieces start in their own zone: |
    expect P2.hand.type = [pawn, pawn] and P2.slots[1].empty and top(P2.slots[2]).owner = P2
  a piece's owner is its own, or else its zone's: |
    move top(P1.hand) to P2.hand
    expect top(P2.hand).owner = P1 and top(deck).owner = none
    move top(deck) to P2.hand
    expect top(P2.hand).owner = P2 and P2.hand.owner = P2 and deck.owner = none
  a die shows its first side until it is rolled: expect tray.value = [1, 0]
  rig fixes the next rolls: |
    rig [6, 3]
    roll tray
    expect tray.value = [6, 3] and first(tray).label = "6"
  a die can be turned: |
    set first(tray).value = 4
    add 1 to first(tray).value
    expect tray.value = [5, 0]
    set tray.value = 2
    expect tray.value = [2, 2]
  a roll gives every side and no other: |
    let seen = []
    repeat 100 times:
      roll tray
      add top(tray).value to seen
    expect sorted(unique(seen)) = 0..5
  variables begin with their first values: |
    expect round = 1 and limit = 6 and open and leader = P2 and phase = bidding
    expect order = [P1, P2] and players.gold = [5, 5] and players.rival = [P2, P1]
  without a start they are none, no or empty: |
    expect spare = none and motto = none and trump = none and champion = none and spot = none
    expect done = no and bids = []
  each kind of variable can be set: |
    set spare = 3
    set done = round = 1
    set motto = "onward"
    set trump = hearts
    set champion = last(every(hero))
    set spot = piles[2]
    set phase = playing
    set leader = none
    expect spare = 3 and done and motto = "onward" and trump = top(deck).suit
    expect champion.might = 4 and spot = piles[2] and phase > bidding and not leader
  add and subtract work on numbers and lists: |
    add 4 to round
    subtract 7 from round
    add [1, 2] to bids
    add 3 to bids
    subtract 2 from bids
    expect round = -2 and bids = [1, 3]
  a change may apply to everyone: |
    set players.gold = 0
    add 2 to others(P1).gold
    expect players.gold = [0, 2]
  a change to everyone is worked out before any of them changes: |
    set players.gold = sum(players.gold)
    expect players.gold = [10, 10]
    add P1.gold to players.gold
    expect players.gold = [20, 20]
  a piece's variable goes with it: |
    set top(deck).crowned = yes
    move top(deck) to P1.hand
    expect P1.hand.crowned = [no, no, yes] and not any(deck where crowned)
  variants apply in order:
    variants: [rich, poor]
    do: expect P1.gold = 0 and score(P1) = 1
  the last variant wins:
    variants: [poor, rich]
    do: expect P1.gold = 9

variants:
  rich:
    variables: {per_player: {gold: 9}}
    scoring: {bonus: 1}
    tests:
      an overlay merges by key: expect score(P1) = 10 and P1.rival = P2
  poor:
    variables: {per_player: {gold: 0}}
  plain:
    pieces: {card: {every: {suit: [stars]}}}
    scoring: {gold: null}
    options: {highest: 2}
    tests:
      an overlay replaces lists and removes keys: |
        expect deck.label = ["stars-1", "stars-2"] and score(P1) = 0
  poker:
    pieces:
      card: null
      low_die: null
      die: {sides: [nine, ten, jack]}
    variables: {trump: null}
    tests:
      a die may have names on its sides: |
        rig [jack]
        roll tray
        expect top(tray).value = jack and top(tray).value > ten
