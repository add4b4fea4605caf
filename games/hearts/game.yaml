rulekit: 1
name: Hearts
about: |
  Pass three cards, then play thirteen tricks, following suit if you can. Each heart that you take
  costs a point and the queen of spades thirteen. Take them all to shoot the moon, and everyone
  else gets the 26 points instead. The fewest points win.
players: 4

options:
  passing: {default: yes, help: Whether three cards are passed before play}
  queen_breaks_hearts: {default: yes, help: Whether hearts may be led once the queen has fallen}

zones:
  deck: {seen_by: nobody}
  cards_go: {}
  hand: {per_player: true, seen_by: owner}
  passed: {per_player: true, seen_by: owner}
  played: {per_player: true}
  taken: {per_player: true}
pieces:
  card:
    every: {suit: [C, D, S, H], rank: [2..10, J, Q, K, A]}
    label: "{rank}{suit}"
    start: deck
  pass_die: {sides: [nowhere, left, across, right], start: cards_go}
variables:
  leader: {holds: player}
  broken: no
  per_player:
    points: 0

define:
  directions: [left, across, right, nowhere]
  penalty(card): if card.suit = H then 1 else if card.suit = S and card.rank = Q then 13 else 0
  cost_of_cards(cards): sum(cards by penalty(it))
  points_word(cards): if cost_of_cards(cards) = 1 then "point" else "points"
  trick: pieces(players.played)
  led: top(leader.played).suit
  first_trick: count(player.hand) = 13

actions:
  pass:
    about: Choose three cards to give away.
    choose:
      cards: 3 of player.hand
    prompts: {cards: Choose three cards to pass}
    says: "{player} passes {cards}."
    do: move cards to player.passed
  play:
    about: Play a card to the trick.
    choose:
      card: player.hand
    prompts:
      card: '{if player = leader then "Lead" else "Play"} a card'
    says: '{player} {if player = leader then "leads" else "plays"} {card}.'
    require:
      Follow suit if you can: card.suit = led or led not in player.hand.suit
      The two of clubs opens: card.label = "2C" or "2C" not in player.hand.label
      No points on the first trick: |
        not first_trick or penalty(card) = 0 or all(player.hand by penalty(it) > 0)
      Hearts are not broken yet: |
        player != leader or broken or card.suit != H or all(player.hand by suit = H)
    do: |
      move card to player.played
      if card.suit != led:
        show player.hand by suit = led to players
      if card.suit = H or (queen_breaks_hearts and penalty(card) > 0):
        set broken = yes

steps:
  play_deal(direction): |
    move players.taken to deck
    shuffle deck
    deal 13 from deck to players.hand
    if passing and direction != nowhere:
      say "Three cards go {direction}."
      ask players together to pass
      for p in players:
        let receiver = others(p)[position(direction, directions)]
        let passed_on = pieces(p.passed)
        move passed_on to receiver.hand
        tell receiver "You get {passed_on} from {p}."
    set broken = no
    set leader = first(players where "2C" in hand.label)
    repeat 13 times:
      for p in [leader] + others(leader):
        ask p to play
      let taker = first(best(trick where suit = led by rank)).owner
      if cost_of_cards(trick) = 0:
        say "{taker} takes the trick."
      else:
        say "{taker} takes the trick, and {cost_of_cards(trick)} {points_word(trick)}."
      move trick to taker.taken
      set leader = taker
    for p in players:
      say "{p} has taken {cost_of_cards(p.taken)} {points_word(p.taken)}."
    for p in players:
      let cost = cost_of_cards(p.taken)
      if cost = 26:
        say "{p} shoots the moon! Everyone else gets the 26 points."
        add 26 to others(p).points
      else:
        add cost to p.points
    pause "The deal is over. The lowest total is {min(players.points)}, for {worst(players by points)}."

turns: |
  if passing: roll cards_go
  do play_deal(top(cards_go).value)

scoring:
  points: -player.points

end:
  last trick played: {}

always:
  a deal gives out 26 points, or 78 after a moon: sum(players.points) mod 26 = 0

bots:
  estimate: -player.points - sum(player.taken by penalty(it))

look:
  titles: {played: trick, taken: tricks taken, leader: led by, broken: hearts broken}
  hide: [deck]
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  to-100:
    about: Deals go on until someone has 100 points. Cards go left, right, across, and then stay.
    options:
      limit: {default: 100, from: 25..200, help: The points that end the game}
    zones: {cards_go: null}
    pieces: {pass_die: null}
    turns: |
      repeat:
        for direction in [left, right, across, nowhere]:
          do play_deal(direction)
          if max(players.points) >= limit:
            end game
    tests:
      the first pass goes left, once everyone has chosen: |
        let gift = first(P1.hand)
        for p in players:
          expect gift.owner = P1
          play p "pass {p.hand[1]} {p.hand[2]} {p.hand[3]}"
        expect gift.owner = P2
      the deal that takes someone to the limit is the last:
        options: {passing: no, limit: 52}
        do: |
          repeat until over:
            expect max(players.points) < 52
            let shooter = leader
            move players.hand to deck
            move deck where suit = C to shooter.hand
            deal 13 from deck to others(shooter).hand
            repeat 52 times:
              let p = first(waiting)
              play p "play {first(sorted(p.hand by [penalty(it), rank]))}"
          expect max(players.points) = 52

tests:
  the two of clubs opens and the highest of the suit led wins:
    options: {passing: no}
    do: |
      let order = [leader] + others(leader)
      move players.hand to deck
      for n in 1..4:
        move deck where rank = every(rank)[n] to order[n].hand
      deal 9 from deck to players.hand
      refuse order[1] "play 2D"
      play order[1] "play 2C"
      refuse order[2] "play 3D"
      for n in 2..4:
        play order[n] "play {n + 1}C"
      expect waiting = [order[4]] and count(order[4].taken) = 4
      refuse order[4] "play 5H"
      play order[4] "play 5D"
  points wait until the second trick, and then break hearts:
    options: {passing: no}
    do: |
      let order = [leader] + others(leader)
      move players.hand to deck
      move deck where suit = C to order[1].hand
      move deck where suit = S to order[2].hand
      move deck where suit = H to order[3].hand
      move deck where suit = D to order[4].hand
      play order[1] "play 2C"
      refuse order[2] "play QS"
      play order[2] "play AS"
      expect not broken
      # A hand of nothing but points has no choice.
      play order[3] "play AH"
      expect broken
      play order[4] "play AD"
      play order[1] "play 3C"
      play order[2] "play QS"
  shooting the moon gives everyone else 26:
    options: {passing: no}
    do: |
      let shooter = leader
      move players.hand to deck
      move deck where suit = C to shooter.hand
      deal 13 from deck to others(shooter).hand
      repeat 52 times:
        let p = first(waiting)
        play p "play {first(sorted(p.hand by [penalty(it), rank]))}"
      expect winners = [shooter]
      expect others(shooter).points = [26, 26, 26]
