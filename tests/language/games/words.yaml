rulekit: 1
name: Words
about: What a bare word means, and how values fit where they stand.
players: 2

options:
  length: {default: short, from: [short, long]}
zones:
  deck: {}
  hand: {per_player: true}
  piles: {count: 2}
  стол: {}
pieces:
  card:
    list:
      - {name: ring of power, colour: gold, total: 1}
      - {name: sword, colour: red, total: 2}
      - {name: épée, colour: red, total: 3}
    start: deck
  token: {every: {metal: [tin, gold]}, start: "piles[1]"}
variables:
  called: {holds: text, start: "nothing yet"}
  得点: 0
  trump: {holds: colour}
  kept: {holds: list of cards}
  per_player:
    red: 7
define:
  sides: "[heads, tails]"
  double(n): n * 2
  abs(n): n + 100
  biggest(things): max(things)
  mine: player.hand
  worth(c): |
    let base = c.total
    let bonus = if c.colour = gold then 10 else 0
    base + bonus
actions:
  move:
    choose:
      card: deck
    require:
      Only cards: card.type = card
    do: move card to player.hand
  call:
    choose:
      side: sides
      pace: "[fast, slow]"
    require:
      Not both: |
        let risky = side = heads
        not (risky and pace = fast)
    do: add count(mine) + 1 to 得点
turns: |
  take turns:
    ask player to move or call

tests:
  an argument and a type may share a word, and an action may be a keyword: |
    play P1 "move sword"
    expect P1.hand.name = [sword]
  a name of two attributes means the one expected: |
    expect count(deck where colour = gold) = 1 and count(piles[1] where metal = gold) = 1
    expect gold in deck.colour and gold = top(piles[1]).metal
  a name and a player's variable may share a word: |
    expect count(deck where colour = red) = 2 and count(players where red = 7) = 2
  a name of several words stands in quotes: |
    expect first(deck).name = "ring of power" and deck[2].name = "sword"
  a list in quotes is text unless all of it names something: |
    let names = ["sword", "épée"]
    let labels = ["sword", "shield"]
    expect deck[2].name in names and deck[2].label in labels
  a name counts as text beside text: |
    for wanted in ["sword"]:
      expect deck[2].label = wanted and wanted in deck.label
    set called = top(deck).colour
    expect called = "red"
  names may be in any script: |
    move deck where name = épée to стол
    add 2 to 得点
    expect стол.total = [3] and 得点 = 2
  a word may start with a keyword: |
    let order = 1
    let tonic = 2
    let iffy = order + tonic
    let notes = iffy
    expect notes = 3 and sum(deck by total) = 6
  a list of new words declares them: |
    refuse P1 "call heads fast"
    refuse P1 "call edge fast"
    play P1 "call tails fast"
    expect sides = [heads, tails] and first(sides) < tails
  a definition has parameters and lets: expect double(double(3)) = 12 and worth(first(deck)) = 11
  a definition hides a library function: expect abs(-1) = 99
  a definition works for each type that it is given: |
    expect biggest([1, 3]) = 3 and biggest(deck.colour) = red
  a definition inherits player: |
    play P1 "move sword"
    play P2 "call tails slow"
    expect 得点 = 1
    play P1 "call tails slow"
    expect 得点 = 3
  an option may hold a name: expect length = short and length < long
  text is a value: |
    expect called = "nothing yet"
    set called = if trump then "trumps" else "no trumps"
    expect called = "no trumps"
  one value stands for a list of it: |
    set kept = top(deck)
    expect kept = [top(deck)]
    set kept = none
    expect kept = []
  places stand for their pieces: |
    set kept = deck
    move piles to deck
    expect count(kept) = 3 and count(deck) = 5
    deal 1 from deck to players.hand
    expect top(P2.hand) in players.hand and first(deck) not in players.hand
  a let that starts as none takes the type of what is set: |
    let found = none
    for c in deck:
      if not found or c.total > found.total:
        set found = c
    expect found.name = épée
  a let that starts empty takes the type of what is added: |
    let seen = []
    for c in deck:
      if c.colour not in seen:
        add c.colour to seen
    expect seen = [gold, red]
  a let may become none: |
    let who = P1
    let hands = 0
    repeat 2 times:
      add count(who.hand + deck) to hands
      set who = none
    expect who = none and hands = 6
  a let may hold another kind of place: |
    let spot = deck
    set spot = P1.hand
    expect spot.owner = P1
  one widening leads to another: |
    let a = none
    let b = none
    repeat 2 times:
      set b = a
      set a = top(deck)
    expect b.total = 3
  a let lasts to the end of its block, and may hide another: |
    let n = 1
    if yes:
      let n = n + 1
      expect n = 2
    expect n = 1
  a let keeps the pieces as they were: |
    let before = pieces(deck)
    let place = deck
    move top(deck) to стол
    expect count(before) = 3 and count(place) = 2
