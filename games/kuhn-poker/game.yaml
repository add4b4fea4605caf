rulekit: 1
name: Kuhn Poker
about: |
  Poker with three cards. Each player antes a chip and gets one card. You may check or bet one more
  chip, and a bet is called or folded to. At a showdown the higher card takes the pot.
players: 2

options:
  hands: {default: 1, from: 1..20, help: Hands to play. The players take turns to open}

zones:
  deck: {seen_by: nobody}
  pot: {}
  hand: {per_player: true, seen_by: owner}
  stack: {per_player: true}
pieces:
  card: {every: {rank: [J, Q, K]}, start: deck}
  chip: {count: 4 * hands, start: players.stack}

steps:
  showdown: |
    reveal players.hand
    pause "{best(players by top(hand).rank)} has the higher card, and takes {count(pot)} chips."
    move pot to first(best(players by top(hand).rank)).stack

actions:
  check:
    about: Stay in without betting.
    says: "{player} checks."
  bet:
    about: Put a chip in the pot.
    says: "{player} bets."
    do: |
      move top(player.stack) to pot
      ask left_of(player) to call or fold
  call:
    about: Match the bet, and compare cards.
    says: "{player} calls."
    do: |
      move top(player.stack) to pot
      do showdown
  fold:
    about: Give up the pot.
    says: "{player} folds."
    do: |
      say "{left_of(player)} takes the pot."
      move pot to left_of(player).stack

turns: |
  for number in 1..hands:
    if hands > 1: say "Hand {number} of {hands}."
    move players.hand to deck
    shuffle deck
    deal 1 from deck to players.hand
    for p in players:
      move top(p.stack) to pot
    say "Everyone gets a card, and puts a chip in the pot."
    let opener = if number mod 2 = 1 then P1 else P2
    for p in [opener, left_of(opener)]:
      if not pot.empty:
        ask p to check or bet
    if not pot.empty:
      do showdown

scoring:
  chips won: count(player.stack) - 2 * hands

end:
  last hand played: {}

always:
  the pot holds two antes and a bet at most: count(pot) <= 3

bots:
  # The higher card can hope for the pot, and for a call.
  estimate: |
    let ahead = top(player.hand).rank > top(left_of(player).hand).rank
    score(player) + (if ahead then 2 * count(pot) else 0)

tests:
  two checks show down for the antes: |
    move players.hand to deck
    move deck where rank = Q to P1.hand
    move deck where rank = K to P2.hand
    play P1 "check"
    play P2 "check"
    expect score(P1) = -1 and score(P2) = 1
  a called bet doubles the stakes: |
    move players.hand to deck
    move deck where rank = Q to P1.hand
    move deck where rank = J to P2.hand
    play P1 "check"
    play P2 "bet"
    play P1 "call"
    expect score(P1) = 2 and score(P2) = -2
  a fold loses even with the king: |
    move players.hand to deck
    move deck where rank = J to P1.hand
    move deck where rank = K to P2.hand
    play P1 "bet"
    refuse P2 "check"
    play P2 "fold"
    expect winners = [P1] and score(P1) = 1
  the players take turns to open:
    options: {hands: 2}
    do: |
      play P1 "check"
      play P2 "check"
      expect waiting = [P2]
