rulekit: 1
name: Go Fish
about: |
  Ask another player for a rank that you hold. They must hand over all they have of it, and you ask
  again. If they have none, go fish: draw a card, and go on only if it is what you asked for. Lay
  down all four of a rank as a book. With an empty hand, draw a card before you ask. The most books
  win.
players: 2-6

zones:
  pond: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  books: {per_player: true}
pieces:
  card:
    every: {suit: [C, D, H, S], rank: [A, 2..10, J, Q, K]}
    label: "{rank}{suit}"
    start: pond

define:
  hand_size: if count(players) = 2 then 7 else 5
  book_size: 4
  held(p, wanted): p.hand where rank = wanted

setup: |
  shuffle pond
  deal hand_size from pond to players.hand
  for p in players:
    for card in p.hand: do lay_book(p, card.rank)

actions:
  ask:
    about: Ask a player for all their cards of one rank.
    choose:
      rival: others(player)
      wanted: every(rank)
    prompts: {rival: "Whom do you ask?", wanted: "What do you ask {rival} for?"}
    require:
      They have no cards: not rival.hand.empty
      Ask for a rank that you hold: wanted in player.hand.rank
    says: "{player} asks {rival} for {wanted}s."
    do: |
      # Asking gives away one card of the rank, but not how many more there are.
      show first(held(player, wanted)) by rank to players
      let catch = held(rival, wanted)
      reveal catch
      if any(catch): say "{rival} hands over {catch}."
      move catch to player.hand
      show rival.hand by rank = wanted to players
      do lay_book(player, wanted)
      if not any(catch): do go_fish(wanted)

steps:
  go_fish(wanted): |
    if pond.empty:
      say "No luck, and the pond is empty."
      end turn
    let fished = top(pond).rank
    if fished = wanted:
      show top(pond) to players
    else:
      show top(pond) by rank = wanted to players
    move top(pond) to player.hand
    if fished = wanted: say "Go fish! {player} catches what they asked for, and goes on."
    else: say "Go fish! {player} draws {top(player.hand)}."
    do lay_book(player, fished)
    if fished != wanted: end turn
  lay_book(p, wanted): |
    if count(held(p, wanted)) >= book_size:
      deal book_size from sorted(held(p, wanted) by suit) to p.books
      say "{p} lays down a book of {wanted}s."

turns: |
  take turns:
    repeat:
      if player.hand.empty: move top(pond) to player.hand
      if player.hand.empty or all(others(player) by hand.empty): end turn
      ask player to ask

scoring:
  books: count(player.books) / book_size

end:
  all books laid:
    when: pond.empty and all(players by hand.empty)

always:
  books are whole: all(players by count(books) mod book_size = 0)

bots:
  estimate: 2 * count(player.books) + count(player.hand) - count(unique(player.hand.rank))

look:
  scores: open
  titles: {A: ace, J: jack, Q: queen, K: king}
  colours: {H: red, D: red}
  symbols: {C: ♣, D: ♦, S: ♠, H: ♥}

variants:
  pairs:
    about: For the youngest, two of a rank make a book.
    define: {book_size: 2}
    tests:
      a pair is laid down at once: |
        move every(card) to pond
        move pond where label in ["7C", "2C"] to P1.hand
        move pond where label in ["7D", "3C"] to P2.hand
        play P1 "ask P2 7"
        expect score(P1) = 1

tests:
  ask someone with cards for a rank that you hold:
    players: 3
    do: |
      move every(card) to pond
      move pond where label = "7C" to P1.hand
      move pond where label = "9C" to P2.hand
      refuse P1 "ask P2 9"
      refuse P1 "ask P3 7"
      play P1 "ask P2 7"
  they hand over all they have, and you ask again: |
    move every(card) to pond
    move pond where label = "7C" to P1.hand
    move pond where label in ["7D", "7H", "9C"] to P2.hand
    play P1 "ask P2 7"
    expect P1.hand.rank = [7, 7, 7] and P2.hand.rank = [9] and waiting = [P1]
  fishing ends the turn, unless you catch what you asked for: |
    move every(card) to pond
    move pond where label = "7C" to P1.hand
    move pond where label = "9C" to P2.hand
    for next in ["2S", "7S"]: move pond where label = next to pond
    play P1 "ask P2 7"
    expect waiting = [P1]
    play P1 "ask P2 7"
    expect P1.hand.rank = [7, 7, 2] and waiting = [P2]
  four make a book, and an empty hand draws: |
    move every(card) to pond
    move pond where rank = 7 and suit != S to P1.hand
    move pond where label in ["7S", "9C"] to P2.hand
    play P1 "ask P2 7"
    expect score(P1) = 1 and count(P1.hand) = 1 and waiting = [P1]
  with nobody to ask, the turn passes: |
    move every(card) to pond
    move pond where label = "7C" to P1.hand
    move pond where label = "7S" to P2.hand
    play P1 "ask P2 7"
    expect count(P2.hand) = 1 and waiting = [P2]
  the last book ends the game, and the most books win: |
    move every(card) to P2.books
    move P2.books where rank = 7 and suit != S to P1.hand
    move P2.books where rank = 7 to P2.hand
    play P1 "ask P2 7"
    expect winners = [P2] and score(P1) = 1 and score(P2) = 12
