# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Strandline
about: |
  Comb the beach over three tides. Everyone picks a card from their hand at once, shows it, and
  passes the rest on, until one is left for the sea. Picked cards have their effects in turn, from
  the player with the fewest points. Then each card in your bucket scores as it says, and the tide
  takes all but one, which you keep for the next round. The most points win.
players: 2-5

options:
  picks: {default: 7, from: 4..9, help: How many cards each player picks in a round}

zones:
  beach: {seen_by: nobody}
  pool: {}
  dug: {}
  hand: {per_player: true, seen_by: owner}
  picked: {per_player: true}
  bucket: {per_player: true, seen_by: everyone}
pieces:
  card:
    table: cards.csv
    holds:
      tags: list of words
      text: text
      art: text           # its picture, if it has one
      worth(you): rule    # its points at the end of a round
      effect(you): step   # when it is picked from a hand
    start: beach
variables:
  round: 0
  leftwards: no
  per_player:
    banked: 0

define:
  finds(p, tag): p.bucket where tag in tags
  copies(c): c.place where name = c.name
  # The first copies of each kind make one set, the second copies another, and so on.
  set_size(c, tag): |
    count(groups(finds(c.owner, tag) by name) where count(it) >= position(c, copies(c)))
  haul(p): sum(p.bucket by worth(p))

setup: shuffle beach

steps:
  show_picks: |
    for p in sorted(players by banked):
      let card = top(p.picked)
      move card to p.bucket
      do card.effect(p)
  count_hauls: |
    for p in players:
      add haul(p) to p.banked
      say "{p} scores {haul(p)}, and has {p.banked}."
    pause "The tide comes in."

actions:
  pick:
    about: Take a card, and pass the others on.
    choose:
      card: player.hand
    prompts: {card: Pick a card for your bucket}
    says: "{player} picks {card}."
    do: move card to player.picked
  keep:
    about: Save one card from the tide. It scores again next round.
    choose:
      card: player.bucket
    prompts: {card: "Which card do you save from the tide?"}
    says: "{player} saves {card} from the tide."
    do: move player.bucket - [card] to beach

turns: |
  repeat 3 times:
    add 1 to round
    set leftwards = round != 2
    if leftwards: say "Round {round} of 3. Hands go to the left."
    else: say "Round {round} of 3. Hands go to the right."
    deal 3 from beach to pool
    deal picks + 1 from beach to players.hand
    repeat picks times:
      ask players together to pick
      do show_picks
      if leftwards: rotate players.hand
      else: rotate reversed(players.hand)
    move pieces(players.hand) + pool to beach
    do count_hauls
    if round < 3:
      ask players together to keep
      shuffle beach

scoring:
  hauls: player.banked

end:
  third tide: {}

always:
  hands stay the same size: max(players by count(hand)) = min(players by count(hand))

look:
  titles: {pool: rock pool, dug: dug up, banked: points, hauls: points, leftwards: passing left}
  colours: {shell: yellow, junk: purple, wood: brown, animal: red, stone: grey, tool: teal}
  hide: [art]
  faces:
    card: {picture: "{art}"}

tests:
  picks are shown together, and then the hands go left:
    players: 3
    do: |
      move pieces(players.hand) + pool to beach
      deal 2 from beach where name = Cockle to P1.hand
      deal 2 from beach where name = Limpet to P2.hand
      deal 2 from beach where name = Whelk to P3.hand
      play P1 "pick Cockle"
      play P2 "pick Limpet"
      expect P1.bucket.empty and waiting = [P3]
      play P3 "pick Whelk"
      expect P1.bucket.name = [Cockle] and P2.hand.name = [Cockle] and P1.hand.name = [Whelk]
  a weathercock turns the hands round:
    players: 3
    do: |
      move pieces(players.hand) + pool to beach
      deal 2 from beach where name = Weathercock to P1.hand
      deal 2 from beach where name = Cockle to others(P1).hand
      for p in players: play p "pick {first(p.hand)}"
      expect P3.hand.name = [Weathercock]
  each set of different shells scores its size squared: |
    move pieces(players.hand) + pool to beach
    for n in [Cockle, Limpet, Whelk, Cowrie, Cockle, Limpet, Cockle]:
      move first(beach where name = n) to P1.bucket
    expect haul(P1) = 16 + 4 + 1
  glass wants three of a colour, and boots a pair: |
    move pieces(players.hand) + pool to beach
    deal 3 from beach where name = "Green Glass" to P1.bucket
    deal 2 from beach where name = "Blue Glass" to P1.bucket
    deal 2 from beach where name = "Left Boot" to P2.bucket
    expect haul(P1) = 12 + 2 and haul(P2) = 0
    deal 1 from beach where name = "Right Boot" to P2.bucket
    expect haul(P2) = 8
  some cards look into other buckets: |
    move pieces(players.hand) + pool to beach
    for n in [Driftwood, Driftwood, Sandpiper]: move first(beach where name = n) to P1.bucket
    for n in [Driftwood, Whelk]: move first(beach where name = n) to P2.bucket
    expect haul(P1) = 3 + 3 + 2 and haul(P2) = 1 + 1
  a jelly wants to be alone: |
    move pieces(players.hand) + pool to beach
    move first(beach where name = "Moon Jelly") to P1.bucket
    expect haul(P1) = 5
    move first(beach where name = Starfish) to P1.bucket
    expect haul(P1) = -1 + 3
  whoever is behind has their effect first: |
    move pieces(players.hand) + pool to beach
    deal 2 from beach where name = "Shrimp Net" to players.hand
    for n in [Amber, Cockle]: move first(beach where name = n) to pool
    set P1.banked = 5
    for p in players: play p "pick Shrimp Net"
    play P2 "net Amber"
    play P1 "net Cockle"
    expect haul(P2) = 4 and pool.empty
  a kept card scores again, and the third tide ends the game:
    options: {picks: 4}
    do: |
      move pieces(players.hand) + pool to beach
      move first(beach where name = Ammonite) to P1.bucket
      for tide in 1..3:
        expect round = tide and leftwards = (tide != 2)
        move pieces(players.hand) + pool to beach
        deal 4 from beach where name = Cockle to players.hand
        repeat 4 times:
          for p in players: play p "pick Cockle"
        if not over:
          play P1 "keep Ammonite"
          play P2 "keep Cockle"
          expect count(P1.bucket) = 1 and count(P1.hand) = 5
      expect score(P1) = 12 + 1 + 3 + 5 and score(P2) = 12 + 2 and winners = [P1]
