rulekit: 1
name: Hanabi
about: |
  Together you build a firework of each colour, from 1 up to 5. You see every hand but your own.
  On your turn play a card, spend a hint to tell a friend about a colour or a number, or discard
  to win a hint back. A card that does not fit burns a fuse, and the last fuse ends the show.
players: 2-5

options:
  hint_tokens: {default: 8, from: 1..12, help: The hints that the team starts with and can hold}
  fuse_tokens: {default: 3, from: 1..5, help: The mistakes that lose the game}
  empty_hints: {default: no, help: Whether a hint may point at no card}

teams: {crew: seats}

zones:
  deck: {seen_by: nobody}
  fireworks: {each: colour}
  discards: {}
  hand: {per_player: true, seen_by: others, layout: spread}
pieces:
  card:
    every: {colour: [red, yellow, green, white, blue], number: [1, 1, 1, 2, 2, 3, 3, 4, 4, 5]}
    label: "{colour}{number}"
    start: deck
variables:
  hints: hint_tokens
  fuses: fuse_tokens
  last_turns: count(players)

define:
  hint_colours: every(colour)
  has_colour(card, colour): card.colour = colour
  fits(card): card.number = count(fireworks[card.colour]) + 1

setup: |
  shuffle deck
  deal if count(players) <= 3 then 5 else 4 from deck to players.hand

actions:
  play:
    about: Add a card to its firework. If it is not the next number, a fuse burns.
    choose:
      card: player.hand
    prompts: {card: "Play which card?"}
    says: "{player} plays a {card.colour} {card.number}."
    do: |
      if fits(card):
        move card to fireworks[card.colour]
        if card.number = 5 and hints < hint_tokens:
          say "The {card.colour} firework is complete, which wins back a hint."
          add 1 to hints
      else:
        move card to discards
        subtract 1 from fuses
        pause "A {card.colour} {card.number} does not fit, and a fuse burns. Fuses left: {fuses}."
      deal 1 from deck to player.hand
  discard:
    about: Give up a card to win back a hint.
    choose:
      card: player.hand
    prompts: {card: "Discard which card?"}
    require:
      You cannot discard while the team has all its hints: hints < hint_tokens
    says: "{player} discards a {card.colour} {card.number}, and wins back a hint."
    do: |
      move card to discards
      add 1 to hints
      deal 1 from deck to player.hand
  hint_colour:
    about: Point out all the cards of one colour in a friend's hand.
    choose:
      friend: others(player)
      shade: hint_colours
    prompts: {friend: "Who gets the hint?", shade: "Which colour do you point out to {friend}?"}
    require:
      There are no hints left: hints > 0
      A hint must point at a card: empty_hints or any(friend.hand by has_colour(it, shade))
    says: "{player} points out {friend}'s {shade} cards."
    do: |
      subtract 1 from hints
      show friend.hand by has_colour(it, shade) to players
  hint_number:
    about: Point out all the cards of one number in a friend's hand.
    choose:
      friend: others(player)
      digit: 1..5
    prompts: {friend: "Who gets the hint?", digit: "Which number do you point out to {friend}?"}
    require:
      There are no hints left: hints > 0
      A hint must point at a card: empty_hints or digit in friend.hand.number
    says: "{player} points out {friend}'s {digit}s."
    do: |
      subtract 1 from hints
      show friend.hand by number = digit to players

turns: |
  take turns until last_turns = 0:
    if deck.empty:
      say "The deck is empty, so this is the last turn for {player}."
      subtract 1 from last_turns
    ask player to play or discard or hint_colour or hint_number

scoring:
  fireworks: if fuses > 0 then count(pieces(fireworks)) else 0

end:
  last fuse burnt: {when: fuses = 0, winners: []}
  perfect show: {when: all(fireworks by count(it) = 5)}
  out of cards: {}

always:
  the team never has more hints than it began with: hints in 0..hint_tokens
  each firework counts up from 1: all(fireworks by it.number = 1..count(it))

look:
  hide: [last_turns]
  symbols: {card: star}
  pips: {card: number}
  faces:
    card: {corner: "{number}", title: "{colour}"}
  colours: {red: red, yellow: gold, green: green, white: grey, blue: blue}

variants:
  six-colours:
    about: A purple firework joins the five, for a perfect score of 30.
    pieces:
      card:
        every: {colour: [red, yellow, green, white, blue, purple]}
    look:
      colours: {purple: purple}
    tests:
      five fireworks are not yet the whole show: |
        move players.hand to deck
        move deck where label = "red5" to P1.hand
        for copies in groups(sorted(deck where colour != purple by number) by label):
          move first(copies) to fireworks[first(copies).colour]
        deal 5 from deck to P2.hand
        play P1 "play {first(P1.hand)}"
        expect score(P1) = 25 and not over
  rainbow:
    about: A sixth firework, whose cards answer to every colour and cannot be named in a hint.
    pieces:
      card:
        every: {colour: [red, yellow, green, white, blue, rainbow]}
    define:
      hint_colours: every(colour) - [rainbow]
      has_colour(card, colour): card.colour = colour or card.colour = rainbow
    look:
      colours: {rainbow: purple}
    tests:
      a rainbow card is pointed at as any colour: |
        move P2.hand to deck
        deal 5 from deck where colour = rainbow to P2.hand
        refuse P1 "hint_colour P2 rainbow"
        play P1 "hint_colour P2 green"

tests:
  two or three players hold five cards:
    players: 3
    do: expect all(players by count(hand) = 5)
  four or five players hold four:
    players: 4
    do: expect all(players by count(hand) = 4)
  the next number fits, and any other burns a fuse: |
    move players.hand to deck
    deal 2 from deck where label = "red1" to P1.hand
    deal 1 from deck where label = "red2" to P2.hand
    let twin = last(P1.hand)
    play P1 "play {first(P1.hand)}"
    play P2 "play {first(P2.hand)}"
    expect fireworks[red].number = [1, 2] and fuses = 3
    play P1 "play {twin}"
    expect discards.label = ["red1"] and fuses = 2 and score(P2) = 2 and count(P1.hand) = 2
  a hint costs a token, and a discard wins it back: |
    refuse P1 "discard {first(P1.hand)}"
    play P1 "hint_number P2 {first(P2.hand).number}"
    expect hints = 7
    play P2 "discard {first(P2.hand)}"
    expect hints = 8 and count(P2.hand) = 5
    set hints = 0
    refuse P1 "hint_colour P2 {first(P2.hand).colour}"
  a hint must point at a card of a friend: |
    move P2.hand to deck
    deal 3 from deck where colour = red and number < 5 to P2.hand
    refuse P1 "hint_colour P2 blue"
    refuse P1 "hint_number P2 5"
    refuse P1 "hint_number P1 {first(P1.hand).number}"
    play P1 "hint_colour P2 red"
  some tables allow a hint that points at nothing:
    options: {empty_hints: yes}
    do: |
      move P2.hand where colour = blue to deck
      play P1 "hint_colour P2 blue"
  a five wins back a hint, and the last five is a perfect show: |
    move players.hand to deck
    move deck where label = "red5" to P1.hand
    move deck where label = "blue5" to P2.hand
    for copies in groups(sorted(deck by number) by label):
      move first(copies) to fireworks[first(copies).colour]
    set hints = 7
    play P1 "play {first(P1.hand)}"
    expect hints = 8
    play P2 "play {first(P2.hand)}"
    expect hints = 8 and ending = "perfect show" and winners = crew and score(P1) = 25
  the last fuse loses everything: |
    move players.hand to deck
    deal 1 from deck where label = "red1" to fireworks[red]
    deal 1 from deck where number = 5 to P1.hand
    set fuses = 1
    play P1 "play {first(P1.hand)}"
    expect ending = "last fuse burnt" and winners = [] and score(P1) = 0
  everyone has one more turn after the last card is drawn:
    players: 3
    do: |
      deal count(deck) - 1 from deck to discards
      set hints = 0
      for p in [P1, P2, P3, P1]:
        play p "discard {first(p.hand)}"
      expect ending = "out of cards"
