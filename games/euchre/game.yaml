rulekit: 1
name: Euchre
about: |
  Partners sit opposite, with five cards each. Order up the turned card to make its suit trumps, or,
  once all have passed, call another suit. The jack of trumps is highest, and next comes the other
  jack of that colour, which counts as a trump. The makers score 1 for three tricks and 2 for all
  five, or 4 for all five alone. If they fall short, the defenders score 2. The first side to 10
  wins.
players: 4

options:
  goal: {default: 10, from: 5..15, help: The points that win}
  stick_the_dealer: {default: yes, help: Whether the dealer must call a suit if nobody else does}
  lone_defender: {default: no, help: "Whether a defender may go alone, for 4 points"}

teams: {north_south: [P1, P3], east_west: [P2, P4]}
zones:
  kitty: {seen_by: nobody}
  upcard: {}
  hand: {per_player: true, seen_by: owner}
  played: {per_player: true}
  taken: {per_team: true, seen_by: nobody}
pieces:
  card:
    every: {suit: [C, D, H, S], rank: [9, 10, J, Q, K, A]}
    label: "{rank}{suit}"
    start: kitty
variables:
  dealer: {holds: player, start: P4}
  maker: {holds: player}
  leader: {holds: player}
  trump: {holds: suit}
  per_player:
    sits_out: no
  per_team:
    tricks: 0
    points: 0

define:
  partner(p): left_of(left_of(p))
  bidders: others(dealer) + [dealer]
  red(s): s = D or s = H
  bower(card): card.rank = J and red(card.suit) = red(trump)
  suit_of(card): if bower(card) then trump else card.suit
  trick: pieces(players.played)
  led: suit_of(top(leader.played))

actions:
  order_up:
    about: Make the turned suit trumps. The dealer takes the card in exchange for another.
    says: '{player} {if player = dealer then "picks" else "orders"} up {top(upcard)}.'
    do: |
      set maker = player
      set trump = top(upcard).suit
      say "Trumps are {trump}."
      ask dealer for discard from dealer.hand "Which card goes for the {top(upcard)}?"
      move discard to kitty
      say "{dealer} discards {discard}, and takes {top(upcard)}."
      move upcard to dealer.hand
  call:
    about: Name the trump suit.
    choose:
      suit: every(suit)
    prompts: {suit: "Which suit will be trumps?"}
    require:
      That suit was turned down: suit != top(upcard).suit
    says: "{player} calls {suit} as trumps."
    do: |
      set maker = player
      set trump = suit
  pass:
    about: Leave the choice to the next player.
    says: "{player} passes."
  alone:
    about: Play this deal without your partner.
    says: "{player} goes alone, and {partner(player)} sits out."
    do: set partner(player).sits_out = yes
  together:
    about: Play this deal with your partner.
    says: "{player} plays together with {partner(player)}."
  play:
    about: Play a card to the trick.
    choose:
      card: player.hand
    prompts: {card: '{if player = leader then "Lead" else "Play"} a card'}
    require:
      Follow suit if you can, counting both bowers as trumps: |
        player = leader or suit_of(card) = led or not any(player.hand by suit_of(it) = led)
    says: '{player} {if player = leader then "leads" else "plays"} {card}.'
    do: |
      move card to player.played
      if suit_of(card) != led:
        show player.hand by suit_of(it) = led to players

steps:
  play_deal: |
    move every(card) to kitty
    shuffle kitty
    deal 5 from kitty to players.hand
    move top(kitty) to upcard
    say "{dealer} deals, and turns up {top(upcard)}."
    set maker = none
    set trump = none
    set players.sits_out = no
    set players.tricks = 0
    do make_trumps
    if not maker:
      pause "Nobody calls, and the cards are thrown in."
      stop
    ask maker to alone or together
    if lone_defender:
      for p in bidders - team_of(maker):
        if not p.sits_out: ask p to alone or together
    set leader = first(bidders where not sits_out)
    repeat 5 times:
      for p in [leader] + others(leader):
        if not p.sits_out: ask p to play
      set leader = first(best(trick by [bower(it), suit = trump, suit = led, rank])).owner
      if bower(top(leader.played)):
        say "{leader} takes the trick with a bower, {top(leader.played)}."
      else:
        say "{leader} takes the trick with {top(leader.played)}."
      add 1 to leader.tricks
      move trick to leader.taken
    do settle
  make_trumps: |
    for p in bidders:
      if not maker: ask p to order_up or pass
    if not maker: say "{top(upcard)} is turned down."
    for p in bidders:
      if maker: stop
      if p = dealer and stick_the_dealer:
        ask p to call
      else:
        ask p to call or pass
  settle: |
    let defenders = team_of(left_of(maker))
    if maker.tricks = 5:
      let won = if partner(maker).sits_out then 4 else 2
      add won to maker.points
      pause "{team_of(maker)} march with all five tricks, and score {won}."
    else if maker.tricks >= 3:
      add 1 to maker.points
      pause "{team_of(maker)} make it with {maker.tricks} tricks, and score 1."
    else:
      let won = if any(defenders by sits_out) then 4 else 2
      add won to defenders.points
      pause "{team_of(maker)} take only {maker.tricks} and are euchred. {defenders} score {won}."

turns: |
  repeat until max(players.points) >= goal:
    do play_deal
    set dealer = left_of(dealer)

scoring:
  points: player.points

end:
  match decided: {}

always:
  a deal has five tricks: sum(players.tricks) <= 5
  whoever sits out plays no card: all(players where sits_out by count(hand) = 5)

bots:
  estimate: 5 * player.points + player.tricks - left_of(player).tricks

look:
  hide: [leader, taken]
  titles:
    north_south: North–South
    east_west: East–West
    trump: trumps
    alone: go alone
    together: play together
    C: clubs
    D: diamonds
    H: hearts
    S: spades
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  one-deal:
    about: The side that scores in a single deal wins.
    options: {goal: null}
    turns: do play_deal
    tests:
      a deal that is thrown in is a tie:
        options: {stick_the_dealer: no}
        do: |
          for p in players + players: play p "pass"
          expect over and players.points = [0, 0]

tests:
  the dealer exchanges a card for the one ordered up: |
    let turned = top(upcard)
    let spare = first(P4.hand)
    play P1 "pass"
    play P2 "order_up"
    refuse P4 "discard {turned}"
    play P4 "discard {spare}"
    expect trump = turned.suit and turned in P4.hand and spare in kitty and waiting = [P2]
  the second round is for another suit, and the dealer is stuck: |
    for p in players + [P1, P2, P3]: play p "pass"
    refuse P4 "pass"
    refuse P4 "call {top(upcard).suit}"
    play P4 "call {first(every(suit) - upcard.suit)}"
    expect maker = P4 and count(upcard) = 1
  if all may pass and do, the next player deals:
    options: {stick_the_dealer: no}
    do: |
      for p in players + players: play p "pass"
      expect dealer = P1 and waiting = [P2] and players.points = [0, 0]
  the left bower is a trump, second only to the right: |
    move every(card) to kitty
    move kitty where label = "9C" to upcard
    move kitty where label in ["AD", "AH", "9S"] to P1.hand
    move kitty where label in ["JD", "9D", "10S"] to P2.hand
    move kitty where label in ["AC", "KH", "QH"] to P3.hand
    move kitty where label in ["KD", "JH", "9H"] to P4.hand
    for p in players: play p "pass"
    play P1 "call H"
    play P1 "together"
    play P1 "play AD"
    refuse P2 "play JD"
    play P2 "play 9D"
    play P3 "play AC"
    play P4 "play KD"
    play P1 "play AH"
    refuse P2 "play 10S"
    play P2 "play JD"
    play P3 "play KH"
    play P4 "play JH"
    expect waiting = [P4]
  a loner's partner sits out, and all five tricks score 4 and may win: |
    set P3.points = 6
    move every(card) to kitty
    move kitty where label = "9C" to upcard
    for n in 1..4: move kitty where suit = [C, D, S, H][n] and rank != 9 to players[n].hand
    for p in players + [P1, P2]: play p "pass"
    play P3 "call S"
    play P3 "alone"
    expect waiting = [P2]
    repeat 15 times: play first(waiting) "play {top(first(waiting).hand)}"
    expect P3.points = 10 and winners = north_south
  three tricks score 1, five 2, and fewer give the defenders 2: |
    set maker = P2
    for n in 0..5:
      set players.points = 0
      set maker.tricks = n
      do settle
      expect players.points = (if n < 3 then [2, 0] else if n < 5 then [0, 1] else [0, 2])
  a lone defender scores 4 for a euchre:
    options: {lone_defender: yes}
    do: |
      play P1 "order_up"
      play P4 "discard {top(P4.hand)}"
      play P1 "together"
      play P2 "together"
      play P4 "alone"
      do settle
      expect P2.sits_out and players.points = [0, 4]
