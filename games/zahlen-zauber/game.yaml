# yaml-language-server: $schema=../../grammar/game.schema.json
# After the game by Heinz Meister (2007). seeds/zahlen-zauber.md marks which rules are our rulings.
rulekit: 1
name: Zahlen-Zauber
about: |
  Remember where your treasures lie, and count your way to the magic castle.
  The elf collects stars, the dwarf gems, the wizard potions and the giant stones.
players: 2-4

options:
  highest: {default: 10, from: 5..10, help: The last number on the path}

zones:
  box: {}
  table: {seen_by: nobody, layout: spread}
boards:
  path: {track: 0..highest}
  fields: {track: 1..highest}
pieces:
  card:
    every:
      number: 1..highest
      treasure: [star, gem, potion, stone]
    label: "{treasure}{number}"
    back: [number]
    start: table
  figure:
    list:
      - {name: elf, collects: star}
      - {name: dwarf, collects: gem}
      - {name: wizard, collects: potion}
      - {name: giant, collects: stone}
    start: box
variables:
  per_player:
    pawn: {holds: figure}

define:
  belongs_to(p, card): card.treasure = p.pawn.collects
  collected(p): p.pawn.place.number otherwise 0
  needed(p): collected(p) + 1
  laid_by(p): pieces(fields) where belongs_to(p, it)

  # For the tests: a card by its front, wherever it lies.
  the(wanted, n): first(every(card) where treasure = wanted and number = n)

setup: |
  shuffle table
  for p in players:
    ask p to pick

turns: |
  take turns:
    ask player to uncover

actions:
  pick:
    about: Choose your figure, and with it the treasure that you collect.
    choose:
      figure: box
    prompts: {figure: "Who do you want to be?"}
    says: "{player} is the {figure}, and looks for every {figure.collects}."
    do: |
      set player.pawn = figure
      move figure to path[0]
  uncover:
    about: Turn over a card with your next number. If the treasure is yours, you go again.
    choose:
      card: table
    prompts:
      card: Turn over a {needed(player)}
    says: "{player} turns over a {card.number}."
    require:
      Look for the next number on the path: card.number = needed(player)
    do: |
      show card to players
      if belongs_to(player, card):
        say "Prima! The {player.pawn} walks on to {card.number}."
        move card to fields[card.number]
        move player.pawn to path[card.number]
        next turn goes to player
      else:
        say "Schade! That is not for the {player.pawn}."

scoring:
  treasures: collected(player)

end:
  castle:
    when: player.pawn.place = path[highest]
    winners: player

look:
  colours: {star: yellow, gem: red, potion: green, stone: blue}
  symbols: {star: ★, gem: ◆, potion: ⚗, stone: ●, dwarf: dwa, wizard: wiz, giant: gia}
  pips: {card: number}
  titles: {box: figures, pawn: figure}
  faces:
    path: {corner: "{number}"}
    path[highest]: {picture: castle}
    fields: {picture: ["fingers-{number}", "pips-{number}"]}

always:
  no two players share a figure: all_different(players.pawn where it != none)
  treasures are laid in order, with none left out: |
    all(players by laid_by(it).number = 1..needed(it) - 1)

tests:
  all forty cards lie on the table, whoever plays: |
    expect count(table) = 40
    for wanted in [star, gem, potion, stone]:
      expect sorted((table where treasure = wanted).number) = 1..10
  each figure collects its own treasure:
    players: 4
    do: |
      play P1 "pick giant"
      play P2 "pick wizard"
      play P3 "pick dwarf"
      play P4 "pick elf"
      expect players.pawn.collects = [stone, potion, gem, star]
      expect count(path[0]) = 4
  figures are picked in seat order, and the first seat begins: |
    refuse P2 "pick dwarf"
    play P1 "pick elf"
    refuse P2 "pick elf"
    play P2 "pick dwarf"
    expect waiting = [P1]
  only a card of the next number may be turned: |
    play P1 "pick elf"
    play P2 "pick dwarf"
    refuse P1 "uncover {the(star, 2)}"
    play P1 "uncover {the(star, 1)}"
    refuse P1 "uncover {the(potion, 1)}"
    refuse P1 "uncover {the(star, 3)}"
  a find moves the figure on and earns another try: |
    play P1 "pick elf"
    play P2 "pick dwarf"
    play P1 "uncover {the(star, 1)}"
    expect fields[1].label = ["star1"] and P1.pawn.place = path[1]
    expect waiting = [P1]
  a miss stays on the table and passes the turn clockwise:
    players: 3
    do: |
      play P1 "pick elf"
      play P2 "pick dwarf"
      play P3 "pick wizard"
      let before = pieces(table)
      for p in players:
        play p "uncover {the(stone, 1)}"
        expect pieces(table) = before and p.pawn.place = path[0]
        expect waiting = [left_of(p)]
  a later find goes on top of an earlier one: |
    play P1 "pick elf"
    play P2 "pick dwarf"
    play P1 "uncover {the(star, 1)}"
    play P1 "uncover {the(gem, 2)}"
    play P2 "uncover {the(gem, 1)}"
    expect fields[1].treasure = [star, gem]
  the tenth treasure opens the castle: |
    play P1 "pick elf"
    play P2 "pick dwarf"
    for n in 1..10:
      expect not over
      play P1 "uncover {the(star, n)}"
    expect ending = "castle" and winners = [P1]

variants:
  young:
    about: For younger children, with the numbers 1 to 5.
    options:
      highest: {default: 5}
    tests:
      the young play to five: |
        expect count(table) = 20 and max(table.number) = 5
        play P1 "pick elf"
        play P2 "pick dwarf"
        for n in 1..5:
          play P1 "uncover {the(star, n)}"
        expect winners = [P1]

  quick:
    about: No turns and no board. Everyone searches at once, then sorts their treasures.
    boards: null
    zones:
      corner: {per_player: true}
      found: {per_player: true}
      row: {per_player: true}
    define:
      collected(p): count(p.found) + count(p.row)
      needed(p): count(laid_by(p)) + 1
      laid_by(p): pieces(p.row)
    turns: |
      say "Auf die Schätze, fertig, los!"
      ask players in a race to grab or lay
    actions:
      uncover: null
      pick:
        do: |
          set player.pawn = figure
          move figure to player.corner
      grab:
        about: Peek under any card, and keep it if the treasure is yours.
        choose:
          card: table
        prompts: {card: Find all your treasures}
        says: "{player} peeks under a {card.number}."
        require:
          You have all your treasures, so lay them out: collected(player) < highest
        do: |
          show card to player
          if belongs_to(player, card):
            move card to player.found
            say "The {player.pawn} has found {count(player.found)} of {highest}."
      lay:
        about: Put your next treasure in the row, counting up from 1.
        choose:
          card: player.found
        prompts: {card: "Count up from 1. Which card is next?"}
        says: "{player} lays the {card.number}."
        require:
          Find all your treasures first: collected(player) = highest
          Lay them out in ascending order: card.number = needed(player)
        do: |
          move card to player.row
          if card.number = highest:
            say "{player} calls: Schätze gefunden!"
    scoring:
      laid out: count(player.row)
    bots:
      estimate: collected(player) + count(player.row)
    look:
      titles: {corner: figure}
      hide: [pawn]
    end:
      castle: null
      treasures found:
        when: count(player.row) = highest
        winners: player
    always:
      players hold only their own treasures: |
        all(pieces(players.found + players.row) by belongs_to(owner, it))
    tests:
      everyone searches at once, in any order: |
        play P1 "pick elf"
        play P2 "pick dwarf"
        expect waiting = [P1, P2]
        play P2 "grab {the(gem, 7)}"
        play P2 "grab {the(gem, 2)}"
        play P1 "grab {the(star, 10)}"
        expect P2.found.number = [7, 2] and P1.found.number = [10]
      a wrong card is put back, and the search goes on: |
        play P1 "pick elf"
        play P2 "pick dwarf"
        let before = pieces(table)
        play P1 "grab {the(gem, 1)}"
        expect pieces(table) = before and waiting = [P1, P2]
      sorting starts when the search is over: |
        play P1 "pick elf"
        play P2 "pick dwarf"
        for n in 1..9:
          play P1 "grab {the(star, n)}"
        refuse P1 "lay star1"
        play P1 "grab {the(star, 10)}"
        refuse P1 "grab {the(gem, 1)}"
        play P1 "lay star1"
      treasures are laid one at a time, counting up: |
        play P1 "pick elf"
        play P2 "pick dwarf"
        move table where treasure = star to P1.found
        refuse P1 "lay star2"
        play P1 "lay star1"
        refuse P1 "lay star3"
        play P1 "lay star2"
        expect P1.row.number = [1, 2]
      the first full row wins, whoever found theirs first: |
        play P1 "pick elf"
        play P2 "pick dwarf"
        move table where treasure = star to P1.found
        move table where treasure = gem to P2.found
        for n in 1..9:
          play P1 "lay star{n}"
          play P2 "lay gem{n}"
        expect not over
        play P2 "lay gem10"
        expect ending = "treasures found" and winners = [P2]
      the young can race too:
        variants: [young]
        do: |
          play P1 "pick elf"
          play P2 "pick dwarf"
          for n in 1..5:
            play P1 "grab {the(star, n)}"
          for n in 1..5:
            play P1 "lay star{n}"
          expect winners = [P1]
