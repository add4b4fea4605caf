rulekit: 1
name: Spades
about: |
  Partners sit opposite, and each bids the tricks that they expect to take. Follow suit if you can.
  Spades are trumps. A side scores ten for each trick of its contract, or loses as much if it falls
  short. Each extra trick is a bag, worth one point, but ten bags cost 100. A bid of nil wins 100 if
  you take no trick, and loses 100 if you do. The first side to 500 wins, and one at -200 loses.
players: 4

options:
  goal: {default: 500, from: 100..1000, help: The points that win}
  nil_helps: {default: no, help: Whether the tricks of a failed nil count towards the contract}
  spades_break: {default: yes, help: Whether spades may be led once one has fallen}

teams: {north_south: [P1, P3], east_west: [P2, P4]}
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  played: {per_player: true}
  taken: {per_team: true, seen_by: nobody}
pieces:
  card:
    every: {suit: [C, D, H, S], rank: [2..10, J, Q, K, A]}
    label: "{rank}{suit}"
    start: deck
variables:
  dealer: {holds: player, start: P4}
  leader: {holds: player}
  broken: no
  per_player:
    bid: {holds: number}
    tricks: 0
  per_team:
    points: 0
    bags: 0

define:
  trick: pieces(players.played)
  led: top(leader.played).suit
  contract(p): sum(team_of(p).bid)
  decided: P1.points != P2.points and (max(players.points) >= goal or min(players.points) <= -200)

actions:
  bid:
    about: Say how many tricks you will take.
    choose:
      number: 1..13
    prompts: {number: "How many tricks will you take?"}
    require:
      Partners cannot bid more than thirteen between them: contract(player) + number <= 13
    says: "{player} bids {number}."
    do: set player.bid = number
  nil:
    about: Undertake to win no trick at all.
    says: "{player} bids nil."
    do: set player.bid = 0
  play:
    about: Play a card to the trick.
    choose:
      card: player.hand
    prompts: {card: '{if player = leader then "Lead" else "Play"} a card'}
    require:
      Follow suit if you can: player = leader or card.suit = led or led not in player.hand.suit
      Spades are not broken yet: |
        player != leader or broken or card.suit != S or all(player.hand by suit = S)
    says: '{player} {if player = leader then "leads" else "plays"} {card}.'
    do: |
      move card to player.played
      if card.suit != led:
        show player.hand by suit = led to players
      if card.suit = S and spades_break:
        if not broken: say "Spades are broken."
        set broken = yes

steps:
  play_deal: |
    say "{dealer} deals."
    move players.taken to deck
    shuffle deck
    deal 13 from deck to players.hand
    set players.bid = none
    set players.tricks = 0
    set broken = no
    set leader = left_of(dealer)
    for p in [leader] + others(leader):
      ask p to bid or nil
    repeat 13 times:
      for p in [leader] + others(leader):
        ask p to play
      set leader = first(best(trick by [suit = S, suit = led, rank])).owner
      say "{leader} takes the trick with {top(leader.played)}."
      add 1 to leader.tricks
      move trick to leader.taken
    do settle(north_south)
    do settle(east_west)
    pause "{north_south} now have {P1.points}, and {east_west} have {P2.points}."
  settle(side): |
    let needed = sum(side.bid)
    let made = sum((side where bid > 0 or nil_helps).tricks)
    let worth = if made >= needed then 10 * needed else -10 * needed
    say "{side} bid {needed} and made {made}, which scores {worth}."
    add worth to side.points
    for p in side where bid = 0:
      if p.tricks = 0:
        say "{p} makes nil, which wins 100."
        add 100 to side.points
      else:
        say "{p} fails at nil, which costs 100."
        subtract 100 from side.points
    let extra = sum(side.tricks) - min(made, needed)
    if extra > 0: say "Bags add {extra} for {side}."
    add extra to side.points
    add extra to side.bags
    repeat until sum(side.bags) < 10:
      say "Ten bags cost {side} 100 points."
      subtract 10 from side.bags
      subtract 100 from side.points

turns: |
  repeat until decided:
    do play_deal
    set dealer = left_of(dealer)

scoring:
  points: player.points

end:
  match decided: {}

always:
  a trick is four cards: count(pieces(players.taken)) = 4 * sum(players.tricks)
  ten bags are paid for at once: max(players.bags) < 10

bots:
  estimate: |
    let made = sum(team_of(player).tricks)
    let spoilt = count(team_of(player) where bid = 0 and tricks > 0)
    player.points + 10 * min(made, contract(player)) - 100 * spoilt

look:
  hide: [leader, taken]
  titles: {north_south: North–South, east_west: East–West, broken: spades broken, nil: go nil}
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  one-deal:
    about: The side that scores more in a single deal wins.
    options: {goal: null}
    define: {decided: null}
    turns: do play_deal
    tests:
      thirteen tricks end the game: |
        move players.hand to deck
        for n in 1..4: move deck where suit = every(suit)[n] to players[n].hand
        for p in players: play p "bid 3"
        repeat 52 times: play first(waiting) "play {top(first(waiting).hand)}"
        expect winners = east_west and players.points = [-60, 67]

tests:
  bidding starts left of the dealer, and a side bids thirteen at most: |
    play P1 "bid 9"
    play P2 "nil"
    refuse P3 "bid 5"
    play P3 "bid 4"
    play P4 "bid 13"
    expect contract(P1) = 13 and waiting = [P1]
  follow suit, and the highest of the suit led wins: |
    move players.hand to deck
    for n in 1..4: move deck where rank = every(rank)[n] to players[n].hand
    for p in players: play p "bid 3"
    play P1 "play 2D"
    refuse P2 "play 3S"
    for n in 2..4: play players[n] "play {n + 1}D"
    expect P4.tricks = 1 and waiting = [P4]
  a spade beats any other suit, and may then be led: |
    move players.hand to deck
    move deck where label in ["AH", "KS"] to P1.hand
    move deck where label in ["2S", "3S", "2C"] to P2.hand
    move deck where suit = C to P3.hand
    move deck where suit = H to P4.hand
    for p in players: play p "bid 3"
    refuse P1 "play KS"
    play P1 "play AH"
    play P2 "play 2S"
    play P3 "play AC"
    play P4 "play KH"
    play P2 "play 3S"
  a hand of nothing but spades may lead one: |
    move P1.hand where suit != S to deck
    move every(card) where label = "AS" to P1.hand
    for p in players: play p "bid 3"
    play P1 "play AS"
  a contract scores ten a trick either way, and a bag one: |
    set players.bid = 3
    set north_south.tricks = 4
    set east_west.tricks = 2
    do settle(north_south)
    do settle(east_west)
    expect players.points = [62, -60] and players.bags = [2, 0]
  ten bags cost 100: |
    set north_south.bid = 3
    set north_south.tricks = 4
    set north_south.bags = 9
    do settle(north_south)
    expect P1.points = 62 - 100 and P1.bags = 1
  nil wins 100: |
    set P1.bid = 0
    set P3.bid = 4
    set P3.tricks = 4
    do settle(north_south)
    expect P1.points = 140
  a failed nil loses 100, and its tricks are only bags: |
    set P1.bid = 0
    set P3.bid = 4
    set north_south.tricks = 2
    do settle(north_south)
    expect P1.points = -100 - 40 + 2 and P1.bags = 2
  a failed nil may help the contract:
    options: {nil_helps: yes}
    do: |
      set P1.bid = 0
      set P3.bid = 4
      set north_south.tricks = 2
      do settle(north_south)
      expect P1.points = -100 + 40 and P1.bags = 0
  the deal passes left until a side reaches the goal: |
    set east_west.points = 240
    for opener in [P1, P2]:
      expect waiting = [opener]
      move players.hand to deck
      for n in 1..4: move deck where suit = every(suit)[n] to players[n].hand
      for p in [opener] + others(opener): play p "bid {if p = P4 then 12 else 1}"
      repeat 52 times: play first(waiting) "play {top(first(waiting).hand)}"
    expect winners = east_west and players.points = [-40, 500]
  a side loses at -200, but a tie plays on: |
    set players.points = -200
    expect not decided
    add 1 to P1.points
    expect decided
