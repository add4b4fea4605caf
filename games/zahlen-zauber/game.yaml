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
    do: |
      set player.pawn = figure
      move figure to path[0]
      say "{player} is the {figure} and looks for every {figure.collects}."
  uncover:
    about: Turn over a card with your next number. If the treasure is yours, you go again.
    choose:
      card: table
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
  symbols: {star: ★, gem: ◆, potion: ⚗, stone: ●}
  pips: {card: number}

always:
  no two players share a figure: all_different(players.pawn where it != none)
  treasures are laid in order, with none left out: |
    all(players by laid_by(it).number = 1..needed(it) - 1)

variants:
  young:
    about: For younger children, with the numbers 1 to 5.
    options:
      highest: {default: 5}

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
      laid_by(p): pieces([p.row])
    turns: |
      say "Auf die Schätze, fertig, los!"
      ask players in a race to grab or lay
    actions:
      uncover: null
      pick:
        do: |
          set player.pawn = figure
          move figure to player.corner
          say "{player} is the {figure} and looks for every {figure.collects}."
      grab:
        about: Peek under any card, and keep it if the treasure is yours.
        choose:
          card: table
        require:
          You have all your treasures, so lay them out: collected(player) < highest
        do: |
          show card to player
          if belongs_to(player, card):
            move card to player.found
      lay:
        about: Put your next treasure in the row, counting up from 1.
        choose:
          card: player.found
        require:
          Find all your treasures first: collected(player) = highest
          Lay them out in ascending order: card.number = needed(player)
        do: |
          move card to player.row
          if card.number = highest:
            say "{player} calls: Schätze gefunden!"
    scoring:
      laid out: count(player.row)
    end:
      castle: null
      treasures found:
        when: count(player.row) = highest
        winners: player
    always:
      players hold only their own treasures: |
        all(pieces(players.found + players.row) by belongs_to(owner, it))
