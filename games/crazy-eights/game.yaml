rulekit: 1
name: Crazy Eights
about: |
  Match the top card by suit or by rank, or play an eight on anything and call a suit. You may draw
  first, and pass once you have drawn three cards or the stock is empty. When someone goes out, the
  cards left in hand count against you: 50 for an eight, 10 for a picture, 1 for an ace, and the
  rest their pips. Once anyone has 100 points, the fewest win.
players: 2-8

options:
  limit: {default: 100, from: 50..500, help: The points that end the game}
  draws: {default: 3, from: 1..10, help: The most cards that you may draw in a turn}

zones:
  stock: {seen_by: nobody}
  pile: {}
  hand: {per_player: true, seen_by: owner}
pieces:
  card:
    every: {suit: [C, D, H, S], rank: [A, 2..10, J, Q, K]}
    count: if count(players) > 5 then 2 else 1
    label: "{rank}{suit}"
    start: stock
variables:
  dealer: {holds: player}
  suit_to_match: {holds: suit}
  drawn: 0
  passes: 0
  per_player:
    points: 0

define:
  hand_size: if count(players) = 2 then 7 else 5
  special(card): card.rank = 8
  penalty(card): if card.rank = 8 then 50 else min(position(card.rank, every(rank)), 10)
  may_draw: drawn < draws and not stock.empty
  # Whoever began the passing has a last chance to play.
  blocked: passes > count(players)

actions:
  play:
    about: Lay a card on the pile.
    choose:
      card: player.hand
    prompts: {card: "Play {suit_to_match}, any {top(pile).rank} or an eight"}
    require:
      Match the suit or the rank, or play an eight: |
        card.suit = suit_to_match or card.rank = top(pile).rank or card.rank = 8
    says: "{player} plays {card}."
    do: |
      move card to pile
      set suit_to_match = card.suit
      set passes = 0
      if card.rank = 8 and not player.hand.empty:
        ask player for call from every(suit) "Which suit must follow?"
        say "{player} calls for {call}."
        set suit_to_match = call
      end turn
  draw:
    about: Take a card from the stock.
    require:
      You can draw no more: may_draw
    says: "{player} draws {top(stock)}."
    do: |
      move top(stock) to player.hand
      add 1 to drawn
  pass:
    about: End your turn without playing.
    require:
      Play or draw: not may_draw
    says: "{player} passes."
    do: |
      if stock.empty: add 1 to passes
      end turn

steps:
  play_deal: |
    move every(card) to stock
    shuffle stock
    deal hand_size from stock to players.hand
    move top(stock) to pile
    repeat until not special(top(pile)):
      move pile to stock
      shuffle stock
      move top(stock) to pile
    say "{dealer} deals, and turns up {top(pile)}."
    set suit_to_match = top(pile).suit
    set passes = 0
    take turns from left_of(dealer) until blocked or any(players by hand.empty):
      set drawn = 0
      repeat:
        ask player to play or draw or pass
    reveal players.hand
    for p in players:
      let cost = sum(p.hand by penalty(it))
      add cost to p.points
      if cost > 0: say "{p}'s cards cost {cost}, for a total of {p.points}."
    if blocked: pause "Nobody plays on, so the deal is over."
    else: pause "{players where hand.empty} went out."

setup: set dealer = last(players)

turns: |
  repeat until max(players.points) >= limit:
    do play_deal
    set dealer = left_of(dealer)

scoring:
  points: -player.points

end:
  match decided: {}

always:
  only an eight changes the suit: top(pile).rank = 8 or top(pile).suit = suit_to_match

bots:
  estimate: -player.points - sum(player.hand by 10 + penalty(it))

look:
  hide: [passes]
  titles:
    {drawn: drawn this turn, C: clubs, D: diamonds, H: hearts, S: spades,
     A: ace, J: jack, Q: queen, K: king}
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  one-deal:
    about: The fewest points after a single deal win.
    options: {limit: null}
    turns: do play_deal
    tests:
      going out wins: |
        move P1.hand to stock
        move every(card) where label = "8S" to P1.hand
        play P1 "play 8S"
        expect winners = [P1]
  action-cards:
    about: |
      A queen skips the next player, and an ace reverses play. After a two, the next player draws
      two cards instead of playing, or adds another two and passes the debt on.
    variables: {clockwise: yes, skipping: no, owed: 0}
    look:
      hide: [passes, skipping]
      titles: {owed: cards to draw}
    define:
      special(card): card.rank in [A, 2, 8, Q]
      after(p): if clockwise then left_of(p) else last(others(p))
    actions:
      play:
        require:
          Answer a two with a two, or draw: owed = 0 or card.rank = 2
    triggers:
      action card:
        after: play
        do: |
          if card.rank = Q:
            say "{after(player)} is skipped."
            set skipping = yes
          if card.rank = A:
            say "Play turns round."
            set clockwise = not clockwise
          if card.rank = 2 and not stock.empty:
            add 2 to owed
            say "{after(player)} must draw {owed}, or add a two."
      the rest of the debt:
        after: draw
        when: owed > 0
        do: |
          say "{player} must draw {owed} in all, and loses the turn."
          deal owed - 1 from stock to player.hand
          set owed = 0
          end turn
      who is next:
        after: turn ends
        do: |
          next turn goes to if skipping then after(after(player)) else after(player)
          set skipping = no
      a new deal starts afresh:
        after: do play_deal
        do: |
          set clockwise = yes
          set owed = 0
    tests:
      a queen skips and an ace reverses:
        players: 4
        do: |
          set suit_to_match = S
          move every(card) where label in ["QS", "2H"] to P1.hand
          move every(card) where label in ["AS", "3H"] to P3.hand
          play P1 "play QS"
          play P3 "play AS"
          expect waiting = [P2]
      a new deal goes clockwise, with nothing owed:
        players: 3
        do: |
          set clockwise = no
          set suit_to_match = S
          move P1.hand to stock
          move every(card) where label = "2S" to P1.hand
          play P1 "play 2S"
          expect clockwise and owed = 0 and waiting = [P2]
      twos add up until someone draws:
        players: 3
        do: |
          set suit_to_match = S
          move every(card) where label = "2S" to P1.hand
          move every(card) where label = "2H" to P2.hand
          move every(card) where label = "8H" to P3.hand
          let held = count(P3.hand)
          play P1 "play 2S"
          play P2 "play 2H"
          refuse P3 "play 8H"
          play P3 "draw"
          expect count(P3.hand) = held + 4 and waiting = [P1]

tests:
  two players get seven cards: expect count(P1.hand) = 7 and count(stock) = 37
  six get five each, from two packs:
    players: 6
    do: expect count(P1.hand) = 5 and count(every(card)) = 104
  match the suit or the rank: |
    move every(card) to stock
    move stock where label = "5H" to pile
    set suit_to_match = H
    move stock where label in ["9H", "6C"] to P1.hand
    move stock where label in ["9S", "5C"] to P2.hand
    refuse P1 "play 6C"
    play P1 "play 9H"
    refuse P2 "play 5C"
    play P2 "play 9S"
  an eight goes on anything and calls the suit: |
    move every(card) where label = "8C" to P1.hand
    move every(card) where label in ["4C", "4D"] to P2.hand
    play P1 "play 8C"
    play P1 "call D"
    refuse P2 "play 4C"
    play P2 "play 4D"
  pass only after three draws: |
    repeat 3 times:
      refuse P1 "pass"
      play P1 "draw"
    refuse P1 "draw"
    play P1 "pass"
    expect count(P1.hand) = 10 and waiting = [P2]
  going out charges the others for their cards, and the deal passes left: |
    move players.hand to stock
    move every(card) where label = "8S" to P1.hand
    move every(card) where label in ["8H", "KH", "7H", "AH"] to P2.hand
    play P1 "play 8S"
    expect players.points = [0, 50 + 10 + 7 + 1] and waiting = [P2]
  with no stock, passing right round ends the deal, and the limit ends the game: |
    move stock to P2.hand
    for p in [P1, P2, P1]: play p "pass"
    expect winners = [P1] and P1.points > 0
