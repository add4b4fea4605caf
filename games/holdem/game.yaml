rulekit: 1
name: No-Limit Hold'em
about: |
  Everyone gets two cards, and five shared ones are turned up: three, one and one. Before and after
  each of these there is a round of betting, for as many of your chips as you like. The best five
  cards of your seven take the pot, unless everyone else folds first. The most chips win.
players: 2-9

options:
  hands: {default: 10, from: 1..100, help: "Hands to play, unless someone wins every chip sooner"}
  stack: {default: 100, from: 20..1000, help: The chips that each player starts with}
  small_blind: {default: 1, from: 1..10, help: The first forced bet. The big blind is twice as much}

zones:
  deck: {seen_by: nobody}
  muck: {seen_by: nobody}
  board: {}
  hand: {per_player: true, seen_by: owner}
pieces:
  card:
    every: {suit: [C, D, H, S], rank: [2..10, J, Q, K, A]}
    label: "{rank}{suit}"
    start: deck
variables:
  button: {holds: player, start: last(seats)}
  big_blind: 2 * small_blind
  pot: 0
  to_match: 0
  least_raise: 0
  per_player:
    chips: stack
    wager: 0  # in this round of betting
    staked: 0  # in the whole hand
    spoken: no

define:
  live: players where not hand.empty
  has_rival(p): any(live where it != p and chips > 0)
  must_speak(p): |
    p in live and p.chips > 0
      and (if has_rival(p) then not p.spoken or p.wager < to_match else p.wager < max(live.wager))
  all_in(p): p.wager + p.chips
  amounts: min(to_match + least_raise, all_in(player))..all_in(player)
  # Going all in for less than a full raise neither reopens the betting nor lowers the next raise.
  may_raise(p): not p.spoken or to_match - p.wager >= least_raise
  least_raise_after(increase): max(least_raise, increase)

  kinds: |
    ["a high card", "a pair", "two pair", "three of a kind", "a straight", "a flush",
     "a full house", "four of a kind", "a straight flush"]
  value(card): position(card.rank, every(rank)) + 1
  high_to_low(cards): reversed(sorted(each(cards by value(it))))
  # An ace also counts as 1.
  straight_to(values): |
    let run = unique(values) + (if 14 in values then [1] else [])
    first(run as high where run[position(high, run) + 4] = high - 4)
  # Strengths compare by kind, then by the cards that make it, and then by the kickers.
  ranked(kind, made, values): "[position(kind, kinds)] + (made + (values - made))[1..5]"
  strength(cards): |
    let values = high_to_low(cards)
    let suited = high_to_low(flatten(groups(cards by suit) where count(it) >= 5))
    let sets = sorted(groups(values) by -count(it))
    let shape = [count(sets[1]), count(sets[2])]
    if straight_to(suited) != none then ranked("a straight flush", [straight_to(suited)], [])
    else if shape >= [4] then ranked("four of a kind", sets[1], values)
    else if shape >= [3, 2] then ranked("a full house", sets[1] + sets[2], [])
    else if any(suited) then ranked("a flush", suited, [])
    else if straight_to(values) != none then ranked("a straight", [straight_to(values)], [])
    else if shape >= [3] then ranked("three of a kind", sets[1], values)
    else if shape = [2, 2] then ranked("two pair", sets[1] + sets[2], values)
    else if shape >= [2] then ranked("a pair", sets[1], values)
    else ranked("a high card", [], values)
  kind_of(cards): kinds[first(strength(cards))]
  shows(p): kind_of(p.hand + board)

actions:
  fold:
    about: Give up your cards, and what you have put in the pot.
    require:
      You can stay in for nothing: player.wager < to_match
    says: "{player} folds."
    do: move player.hand to muck
  check:
    about: Stay in without betting.
    require:
      There is a bet to call: player.wager = to_match
    says: "{player} checks."
  call:
    about: Match the bet, or go all in if you cannot.
    require:
      There is no bet to call: player.wager < to_match
    says: "{player} calls {min(to_match, all_in(player)) - player.wager}."
    do: do put_in(player, to_match)
  bet:
    about: Open the betting, with at least the big blind or all your chips.
    choose:
      amount: amounts
    prompts: {amount: "Bet how many chips?"}
    require:
      There is a bet already: to_match = 0
    says: "{player} bets {amount}."
    do: do raise_to(amount)
  raise:
    about: Raise the bet to this total, by at least the last raise or with all your chips.
    choose:
      total: amounts
    prompts: {total: "The bet is {to_match}. Raise it to how much?"}
    require:
      There is no bet to raise: to_match > 0
      You have too few chips to raise: all_in(player) > to_match
      Everyone else is all in: has_rival(player)
      Nobody has made a full raise since you spoke: may_raise(player)
    says: "{player} raises to {total}."
    do: do raise_to(total)

steps:
  put_in(p, total): |
    let paid = min(total - p.wager, p.chips)
    subtract paid from p.chips
    add paid to p.wager
    add paid to p.staked
    add paid to pot
    if p.chips = 0: say "{p} is all in."
  raise_to(total): |
    set least_raise = least_raise_after(total - to_match)
    set to_match = total
    do put_in(player, total)
  betting(opener): |
    set least_raise = big_blind
    take turns from opener until not any(players by must_speak(it)):
      if must_speak(player):
        ask player to fold or check or call or bet or raise
        set player.spoken = yes
    reset [to_match, players.wager, players.spoken]
  # Nobody wins more from a rival than they staked themselves. The rest makes a side pot.
  award_pots: |
    repeat until pot = 0:
      let claimants = (others(button) + [button]) where it in live and staked > 0
      let level = min(claimants.staked)
      let prize = sum(players by min(staked, level))
      let takers = if count(claimants) = 1 then claimants
        else best(claimants by strength(hand + board))
      if prize = level: say "{takers} takes back {prize} that nobody called."
      else if count(claimants) = 1: say "{takers} takes the pot of {prize}."
      else: do announce(prize, takers, claimants - takers)
      add prize / count(takers) to takers.chips
      add 1 to takers[1..prize mod count(takers)].chips
      subtract prize from pot
      for p in players where staked > 0:
        subtract min(p.staked, level) from p.staked
  announce(prize, takers, beaten): |
    if count(takers) > 1:
      pause "{takers} hold equal hands, and split {prize} chips."
    else if any(beaten by shows(it) = shows(first(takers))):
      pause "{takers} wins {prize} chips with {shows(first(takers))}: the higher cards decide."
    else:
      pause "{takers} wins {prize} chips with {shows(first(takers))}."
  play_hand: |
    move seats.hand + [board, muck] to deck
    shuffle deck
    deal 2 from deck to players.hand
    let small = if count(players) = 2 then button else left_of(button)
    say "{button} has the button. {small} and {left_of(small)} post the blinds."
    do put_in(small, big_blind / 2)
    do put_in(left_of(small), big_blind)
    set to_match = big_blind
    do betting(left_of(left_of(small)))
    for cards in [3, 1, 1]:
      if count(live) > 1:
        deal cards from deck to board
        if cards = 3: say "The flop is {pieces(board)}."
        else if count(board) = 4: say "The turn is {top(board)}."
        else: say "The river is {top(board)}."
        do betting(left_of(button))
    if count(live) > 1:
      for p in live:
        reveal p.hand
        say "{p} shows {pieces(p.hand)}: {shows(p)}."
    do award_pots
    eliminate players where chips = 0
    set button = left_of(button)

turns: |
  for number in 1..hands:
    say "Hand {number} of {hands}."
    do play_hand
    if count(players) = 1: stop

scoring:
  chips won: player.chips - stack

end:
  last hand played: {}

always:
  no chip is lost: sum(seats.chips) + pot = stack * count(seats)
  the pot is what was staked: pot = sum(seats.staked)

bots:
  estimate: player.chips + (if player in live then pot / count(live) else 0)

look:
  hide: [spoken, staked, least_raise, muck]
  titles: {board: shared cards, to_match: bet to match, wager: bet}
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, H: ♥, S: ♠}

variants:
  tournament:
    about: The blinds keep doubling, and play goes on until one player has every chip.
    options:
      hands: {default: 8, from: 1..20, help: Hands to play before the blinds double}
    turns: |
      repeat:
        repeat hands times:
          do play_hand
          if count(players) = 1: end game
        set big_blind = min(2 * big_blind, stack * count(seats))
        say "The big blind is now {big_blind}."
    tests:
      the blinds double:
        options: {hands: 1}
        do: |
          play P2 "fold"
          expect players.wager = [2, 4]
  acpc:
    about: As in computer poker contests, an all-in for less than a full raise reopens the betting.
    define:
      may_raise(p): yes
      least_raise_after(increase): max(least_raise - increase, increase)
    tests:
      a short all-in can be raised, by what it fell short:
        players: 3
        do: |
          set P1.chips = 11
          add 88 to P2.chips
          play P3 "raise 10"
          play P1 "raise 12"
          play P2 "call"
          refuse P3 "raise 17"
          play P3 "raise 18"

tests:
  each kind of hand is known, and beats the one before: |
    let examples = [
      ["AS", "KD", "QC", "JH", "9S", "3D", "2C"],
      ["2S", "2D", "4C", "5H", "7S", "8D", "9C"],
      ["2S", "2D", "3C", "3H", "4S", "4D", "5C"],
      ["2S", "2D", "2C", "KH", "AS", "3D", "4C"],
      ["AS", "2D", "3C", "4H", "5S", "5D", "5C"],
      ["2H", "3H", "4H", "5H", "7H", "6D", "8C"],
      ["2S", "2D", "2C", "3H", "3S", "3D", "4C"],
      ["2S", "2D", "2C", "2H", "3S", "3D", "3C"],
      ["AC", "2C", "3C", "4C", "5C", "6D", "KC"]]
    let dealt = each(examples as labels by every(card) where label in labels)
    expect each(dealt by kind_of(it)) = kinds
    expect all(2..9 by strength(dealt[it]) > strength(dealt[it - 1]))
  only the best five cards count: |
    let shared = every(card) where label in ["KS", "KD", "8C", "8H", "4S"]
    let third_pair = strength(shared + (every(card) where label in ["4D", "QC"]))
    expect third_pair = strength(shared + (every(card) where label in ["2D", "QH"]))
    expect third_pair < strength(shared + (every(card) where label in ["2D", "AH"]))
  with two players the button posts the small blind, and speaks first only before the flop: |
    expect button = P2 and players.wager = [2, 1]
    play P2 "call"
    refuse P1 "fold"
    play P1 "check"
    expect count(board) = 3 and waiting = [P1]
  a raise is at least the last raise, and the button moves on:
    players: 3
    do: |
      refuse P3 "raise 3"
      play P3 "raise 7"
      refuse P1 "raise 11"
      refuse P1 "raise 101"
      play P1 "raise 12"
      play P2 "fold"
      play P3 "fold"
      expect button = P1 and P1.chips = 109 and waiting = [P1]
  a short all-in does not reopen the betting:
    players: 3
    do: |
      set P1.chips = 11
      add 88 to P2.chips
      play P3 "raise 10"
      play P1 "raise 12"
      refuse P2 "raise 19"
      play P2 "call"
      refuse P3 "raise 30"
      play P3 "call"
  a short stack wins only the main pot, and what nobody called goes back:
    players: 3
    options: {hands: 1}
    do: |
      move players.hand to deck
      move deck where label in ["AS", "AH"] to P1.hand
      move deck where label in ["KS", "KH"] to P2.hand
      move deck where label in ["3S", "4H"] to P3.hand
      move deck where label in ["2C", "7D", "9C", "JD", "QH"] to deck
      set P1.chips = 9
      add 90 to P3.chips
      play P3 "raise 190"
      play P1 "call"
      play P2 "call"
      expect seats.chips = [30, 180, 90] and winners = [P2]
  a tie splits the pot, and the odd chip goes to the left of the button:
    players: 3
    options: {hands: 1}
    do: |
      move players.hand to deck
      deal 2 from deck where suit = C to players.hand
      move deck where suit = S and rank >= 10 to deck
      play P3 "call"
      play P1 "fold"
      play P2 "check"
      repeat 3 times:
        play P2 "check"
        play P3 "check"
      expect seats.chips = [99, 101, 100]
  losing every chip puts a player out: |
    move players.hand to deck
    move deck where label in ["AS", "AH"] to P1.hand
    move deck where label in ["KS", "KH"] to P2.hand
    move deck where label in ["2C", "7D", "9C", "JD", "QH"] to deck
    play P2 "raise 100"
    play P1 "call"
    expect players = [P1] and winners = [P1]
