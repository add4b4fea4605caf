rulekit: 1
name: Leduc Poker
about: |
  Poker with six cards. Everyone antes a chip and gets one card. After a round of betting for two
  chips a shared card is turned up, and a second round follows for four. A round allows one bet and
  one raise. A pair with the shared card takes the pot, or else the highest card does.
players: 2

options:
  hands: {default: 1, from: 1..20, help: Hands to play. The players take turns to open}

zones:
  deck: {seen_by: nobody}
  muck: {seen_by: nobody}
  board: {}
  hand: {per_player: true, seen_by: owner}
pieces:
  card:
    every: {rank: [J, Q, K], suit: [S, H]}
    label: "{rank}{suit}"
    start: deck
variables:
  opener: {holds: player, start: P1}
  bets: 0
  per_player:
    winnings: 0
    staked: 0
    to_speak: no

define:
  live: players where not hand.empty
  pot: sum(players.staked)
  strength(p): "[top(p.hand).rank = top(board).rank, top(p.hand).rank]"

actions:
  check:
    about: Stay in without betting.
    says: "{player} checks."
  bet:
    about: Bet two chips, or four once the shared card is up.
    says: "{player} bets {if board.empty then 2 else 4}."
    do: do put_up
  call:
    about: Match the bet.
    says: "{player} calls."
    do: set player.staked = max(players.staked)
  raise:
    about: Match the bet, and bet as much again.
    require:
      A round allows only one raise: bets < 2
    says: "{player} raises by {if board.empty then 2 else 4}."
    do: do put_up
  fold:
    about: Give up the pot.
    says: "{player} folds."
    do: move player.hand to muck

steps:
  put_up: |
    set player.staked = max(players.staked) + (if board.empty then 2 else 4)
    add 1 to bets
    set live.to_speak = yes
  betting: |
    set bets = 0
    set live.to_speak = yes
    take turns from opener until count(live) = 1 or not any(live by to_speak):
      if player.to_speak:
        if bets = 0: ask player to check or bet
        else: ask player to fold or call or raise
        set player.to_speak = no
  award(takers): |
    if count(live) = 1:
      say "{takers} takes the pot of {pot}."
    else if count(takers) > 1:
      pause "{takers} hold equal cards, and split the pot of {pot}."
    else if top(first(takers).hand).rank = top(board).rank:
      pause "{takers} has a pair, and takes the pot of {pot}."
    else:
      pause "{takers} has the highest card, and takes the pot of {pot}."
    add pot / count(takers) to takers.winnings
    add pot mod count(takers) to first(takers).winnings
    for p in players:
      subtract p.staked from p.winnings
    set players.staked = 0

turns: |
  for number in 1..hands:
    if hands > 1: say "Hand {number} of {hands}."
    move players.hand + [board, muck] to deck
    shuffle deck
    deal 1 from deck to players.hand
    set players.staked = 1
    say "Everyone gets a card, and stakes a chip."
    do betting
    if count(live) > 1:
      deal 1 from deck to board
      say "The shared card is {top(board)}."
      do betting
    if count(live) > 1: reveal live.hand
    do award(best(live by strength(it)))
    set opener = left_of(opener)

scoring:
  chips won: player.winnings

end:
  last hand played: {}

always:
  what one wins the others lose: sum(players.winnings) = 0
  nobody stakes more than the ante and four bets: max(players.staked) <= 13

look:
  hide: [to_speak, bets, muck]
  titles: {board: shared card, staked: in the pot}
  colours: {H: red}
  symbols: {S: ♠, H: ♥}

variants:
  three-players:
    about: Two aces join the deck. The odd chip of a split pot goes to the earlier seat.
    players: 3
    pieces:
      card:
        every: {rank: [J, Q, K, A]}
    tests:
      the others play on after a fold: |
        play P1 "check"
        play P2 "bet"
        play P3 "call"
        play P1 "fold"
        expect count(board) = 1 and waiting = [P2]

tests:
  a pair beats a higher card: |
    move players.hand to deck
    move deck where label = "JS" to P1.hand
    move deck where label = "KS" to P2.hand
    move deck where label = "JH" to deck
    play P1 "check"
    play P2 "check"
    expect board.label = ["JH"]
    play P1 "check"
    play P2 "check"
    expect players.winnings = [1, -1]
  bets are two and then four, with one raise a round: |
    move players.hand to deck
    move deck where label = "QS" to P1.hand
    move deck where label = "KS" to P2.hand
    move deck where label = "JH" to deck
    for stake in [5, 13]:
      play P1 "bet"
      play P2 "raise"
      expect P2.staked = stake
      refuse P1 "raise"
      play P1 "call"
    expect players.winnings = [-13, 13]
  equal cards split the pot: |
    move players.hand to deck
    deal 1 from deck where rank = K to players.hand
    repeat 2 times:
      play P1 "bet"
      play P2 "call"
    expect over and players.winnings = [0, 0]
  only a bet can be folded to, and the other player opens next:
    options: {hands: 2}
    do: |
      refuse P1 "fold"
      play P1 "bet"
      refuse P2 "check"
      play P2 "fold"
      expect players.winnings = [1, -1] and waiting = [P2]
