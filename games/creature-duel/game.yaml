# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Tooth and Thorn
about: |
  Two hedgerows go to war with equal decks. Each turn you draw a card and have one more sap to
  play cards with, and you may end with an attack. Creatures cannot attack on the turn they arrive
  unless swift, and those that attack are too tired to block. Only flying or tall ones block a
  flyer, and any wound from venom kills. Wounds heal after each turn. Tricks wait up your sleeve.
  With sap left over, they can answer a rival's card or come into a fight: the last card played
  happens first. You lose at no life, or when you must draw from an empty deck.
players: 2

options:
  first_life: {default: 16, from: 5..30, help: The life that each player starts with}
  most_sap: {default: 7, from: 6..10, help: Sap stops growing here}

zones:
  stack: {}
  deck: {per_player: true, seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  sleeve: {per_player: true, seen_by: owner}
  field: {per_player: true}
  grave: {per_player: true}
pieces:
  card:
    table: cards.csv
    per_player: true
    holds:
      tags: list of words         # creature, charm, spell or trick; flying, tall, swift, venom
      text: text
      art: text                   # its picture, if it has one
      targets(you): rule          # the cards that it may be aimed at, if it needs a target
      effect(you): step           # when it leaves the stack
      death(you): step            # when it dies
      mourning(you, dead): step   # on the field, when another creature dies
      boost(other): rule          # on the field, the power that it gives a creature
      guard(other): rule          # on the field, the health that it gives a creature
    start: deck
variables:
  round: 0
  phase: {holds: [playing, blocking, fighting], start: playing}
  per_player:
    life: 0
    sap: 0
  per_piece:
    target: {holds: card}         # what it is aimed at, fastened to or blocking
    fresh: no
    tired: no
    blocked: no
    damage: 0
    fury: 0                       # more power for this turn
    armour: 0                     # more health for this turn
    growth: 0                     # more power for good

define:
  rival(p): left_of(p)
  in_play: pieces(players.field)
  creatures(p): p.field where creature in tags
  all_creatures: in_play where creature in tags
  strength(c): max(0, c.power + c.fury + c.growth + sum(in_play by boost(c)))
  toughness(c): c.health + c.armour + sum(in_play by guard(c))
  doomed: |
    (all_creatures where damage >= toughness(it))
    + (in_play where charm in tags and target and target not in in_play)
  attackers: creatures(player) where tired
  blockers(c): creatures(rival(c.owner)) where target = c
  playable(c): c.cost <= c.owner.sap and (c.targets = none or any(c.targets(c.owner)))
  # Everyone knows which cards a player has yet to play, so this tells nothing about the sleeve.
  might_respond(p): |
    not p.sleeve.empty and any(p.deck + p.sleeve where trick in tags and playable(it))

setup: |
  set players.life = first_life
  shuffle players.deck
  do draw(P1, 3)
  do draw(P2, 5)

steps:
  draw(p, n): |
    if count(p.deck) < n:
      say "{p} has no card left to draw."
      do hurt(p, p.life)
    deal n from p.deck to p.hand
    move p.hand where trick in tags to p.sleeve
  hurt(p, n): |
    subtract n from p.life
    say "{p} loses {n} life, and has {max(p.life, 0)} left."
    if p.life <= 0: end game
  wound(cards, n): |
    for c in cards where creature in tags:
      say "{c.owner}'s {c} takes {n} damage."
      add n to c.damage
  counter(card): |
    say "{card} is countered."
    move card to card.owner.grave
  bury: |
    repeat until not any(doomed):
      for c in doomed: move c to c.owner.grave
  cast(card): |
    subtract card.cost from player.sap
    move card to stack
    let marks = card.targets(player)
    if count(marks) > 1:
      ask player for at from marks "Aim {card} at what?"
      set card.target = at
    else if any(marks):
      set card.target = first(marks)
    if any(marks): say "{player} aims {card} at {card.target}."
  offer_response(p): |
    if might_respond(p): ask p to respond or pass
  # The top card happens, unless its owner's rival puts another on it.
  advance_stack: |
    let card = top(stack)
    let you = card.owner
    if card.targets != none and card.target not in card.targets(you):
      say "{card} has lost its target."
      move card to you.grave
      stop
    do offer_response(rival(you))
    if top(stack) != card: stop
    if creature in card.tags or charm in card.tags:
      move card to you.field
      set card.fresh = creature in card.tags and swift not in card.tags
    else:
      move card to you.grave
    do card.effect(you)
    do bury
  declare_blocks: |
    for c in attackers:
      say "{c} has power {strength(c)} and health {toughness(c) - c.damage}."
    repeat until phase = fighting or not can(rival(player), block):
      ask rival(player) to block or done
    set phase = fighting
  bite(c, victim): |
    let harm = strength(c)
    if harm > 0 and venom in c.tags: set harm = max(harm, toughness(victim) - victim.damage)
    say "{c.owner}'s {c} strikes {victim} for {harm}."
    add harm to victim.damage
  fight: |
    for c in attackers:
      let foes = blockers(c)
      for foe in foes: do bite(foe, c)
      if count(foes) > 1:
        ask player for strike from foes "Which blocker does {c} strike?"
        do bite(c, strike)
      else if any(foes):
        do bite(c, first(foes))
      else if not c.blocked:
        say "{c} gets through."
        do hurt(rival(player), strength(c))
    do bury

actions:
  play:
    about: Pay sap for a card. Your rival may respond before it happens.
    choose:
      card: player.hand + player.sleeve
    prompts: {card: "You have {player.sap} sap. Play which card?"}
    require:
      You have too little sap: card.cost <= player.sap
      It has no target: playable(card)
    says: "{player} plays {card}."
    do: do cast(card)
  respond:
    about: Play a trick, which happens before whatever it answers.
    choose:
      card: player.sleeve
    prompts: {card: "Answer with which trick?"}
    require:
      You have too little sap: card.cost <= player.sap
      It has no target: playable(card)
    says: "{player} answers with {card}."
    do: do cast(card)
  pass:
    about: Play no trick now.
    says: "{player} plays no trick."
  attack:
    about: End your turn with an attack. The attackers cannot block next turn.
    choose:
      cards: 1..count(player.field) of creatures(player) where not fresh
    prompts: {cards: "Attack with which creatures?"}
    says: "{player} attacks with {cards}."
    do: |
      set cards.tired = yes
      set phase = blocking
  block:
    about: Put a creature in an attacker's way. Several may block the same one.
    choose:
      blocker: creatures(player) where not tired and not target
      attacker: creatures(rival(player)) where tired
    prompts:
      blocker: Block with which creature?
      attacker: Which attacker does {blocker} block?
    require:
      Only a flying or tall creature can block a flyer: |
        flying not in attacker.tags or flying in blocker.tags or tall in blocker.tags
    says: "{player} blocks {attacker} with {blocker}."
    do: |
      set blocker.target = attacker
      set attacker.blocked = yes
  done:
    about: End your turn without an attack, or block no more.
    says: '{player} {if phase = playing then "ends the turn" else "leaves the rest unblocked"}.'
    do: set phase = fighting

triggers:
  a creature dies:
    after: card enters players.grave
    when: creature in card.tags and origin in players.field
    do: |
      say "{card.owner}'s {card.label} dies."
      # An earlier death may have taken it out of the grave again.
      if card in destination: do card.death(card.owner)
      for mourner in in_play: do mourner.mourning(mourner.owner, card)
      do bury
  a card that is out of play is as new:
    after: [card leaves players.field, card enters players.grave]
    do: reset card

turns: |
  take turns:
    if player = P1: add 1 to round
    set player.sap = min(round, most_sap)
    reset [player.field.tired, player.field.fresh]
    say "{player}'s turn, with {player.sap} sap."
    do draw(player, 1)
    set phase = playing
    repeat until phase != playing:
      ask player to play or attack or done
      repeat until stack.empty: do advance_stack
    if any(attackers):
      do declare_blocks
      for p in [player, rival(player)]:
        do offer_response(p)
        repeat until stack.empty: do advance_stack
      do fight
    reset [in_play.damage, in_play.fury, in_play.armour, in_play.blocked, all_creatures.target]

scoring:
  life: player.life

end:
  out of life:
    winners: players where life > 0

always:
  nobody spends sap that they do not have: min(players.sap) >= 0
  only creatures and charms stay on the field: all(in_play by creature in tags or charm in tags)

bots:
  estimate: |
    2 * player.life + 2 * count(player.hand + player.sleeve)
    + sum(creatures(player) by 2 + strength(it) + toughness(it))
    + 2 * sum((player.field where charm in tags) + (stack where owner = player) by cost)

look:
  hide: [phase, blocked, art]
  titles:
    stack: about to happen
    respond: answer with a trick
    done: finish
    fresh: just arrived
    fury: extra power
    armour: extra health
    growth: power gained
  colours: {creature: green, charm: yellow, spell: red, trick: blue}
  faces:
    card: {picture: "{art}"}

tests:
  sap grows by one a round, and tricks go up the sleeve: |
    expect P1.sap = 1 and count(P1.hand + P1.sleeve) = 4
    repeat 6 times: play first(waiting) "done"
    expect P1.sap = 4 and not any(pieces(players.hand) where trick in tags)
    expect all(pieces(players.sleeve) by trick in tags)
  a creature is paid for, and only a swift one attacks at once: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Adder) to P1.hand
    move first(P1.deck where name = Stoat) to P1.hand
    refuse P1 "play Adder"
    set P1.sap = sum(P1.hand.cost)
    play P1 "play Adder"
    play P1 "play Stoat"
    expect P1.sap = 0
    refuse P1 "attack Adder"
    play P1 "attack Stoat"
    expect P2.life = first_life - 2 and waiting = [P2]
  an attacker is too tired to block: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Adder) to P1.field
    move first(P2.deck where name = Hedgehog) to P2.field
    play P1 "attack Adder"
    play P2 "done"
    play P2 "attack Hedgehog"
    expect P1.life = first_life - 2 and P2.life = first_life - 1
  only flying or tall creatures block a flyer, and wounds heal: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = "Barn Owl") to P1.field
    for n in [Adder, "Bramble Toad"]: move first(P2.deck where name = n) to P2.field
    play P1 "attack Barn Owl"
    refuse P2 "block Adder Barn Owl"
    play P2 "block Bramble Toad Barn Owl"
    expect P2.life = first_life and count(in_play) = 3 and sum(in_play.damage) = 0
  blockers strike together, the attacker strikes one, and venom kills: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = "Grey Stag") to P1.field
    for n in [Adder, Stoat]: move first(P2.deck where name = n) to P2.field
    play P1 "attack Grey Stag"
    play P2 "block Adder Grey Stag"
    play P2 "block Stoat Grey Stag"
    play P1 "strike Stoat"
    expect P1.field.empty and P2.field.name = [Adder] and P1.life = first_life + 3
  a bonus lasts as long as its giver, and helps only its side: |
    for p in players: move p.hand + p.sleeve to p.deck
    for n in [Stoat, "Drummer Hare", Hedgehog]: move first(P1.deck where name = n) to P1.field
    move first(P2.deck where name = Stoat) to P2.field
    let stoat = first(P1.field)
    expect strength(stoat) = 3 and toughness(stoat) = 2 and strength(first(P2.field)) = 2
    move P1.field - [stoat] to P1.grave
    expect strength(stoat) = 2 and toughness(stoat) = 1
  one death leads to another: |
    for p in players: move p.hand + p.sleeve to p.deck
    for n in [Dormouse, "Sexton Beetle"]: move first(P1.deck where name = n) to P1.field
    move first(P1.deck where name = "Nettle Sting") to P1.sleeve
    move first(P2.deck where name = Puffball) to P2.field
    set P1.sap = 7
    play P1 "play Nettle Sting"
    expect P2.grave.name = [Puffball] and P1.field.name = ["Sexton Beetle"]
    expect count(P1.hand + P1.sleeve) = 1 and strength(top(P1.field)) = 3
  a death is mourned by its own side: |
    for p in players: move p.hand + p.sleeve to p.deck
    for n in [Stoat, "Carrion Crow", "Mushroom Ring"]: move first(P2.deck where name = n) to P2.field
    move first(P1.deck where name = "Nettle Sting") to P1.sleeve
    set P1.sap = 2
    play P1 "play Nettle Sting"
    play P1 "at Stoat"
    expect P1.life = first_life - 1 and count(P2.hand + P2.sleeve) >= 1
  a creature that is taken back at once has no death of its own: |
    for p in players: move p.hand + p.sleeve to p.deck
    for n in ["Old Mole", Dormouse]: move first(P1.deck where name = n) to P1.field
    move first(P1.deck where name = "Black Frost") to P1.hand
    set first(P1.field).damage = 1
    set P1.sap = 7
    play P1 "play Black Frost"
    play P1 "unearth Dormouse"
    expect P1.hand.name = [Dormouse] and P1.sleeve.empty
  a charm goes with its bearer: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Stoat) to P1.field
    for n in ["Thorn Collar", "Black Frost"]: move first(P1.deck where name = n) to P1.hand
    set P1.sap = 20
    play P1 "play Thorn Collar"
    expect strength(first(P1.field)) = 4
    play P1 "play Black Frost"
    expect P1.field.empty and count(P1.grave) = 3
  a countered creature never arrives, and so does not die: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Dormouse) to P1.hand
    move first(P2.deck where name = Hush) to P2.sleeve
    set players.sap = 7
    play P1 "play Dormouse"
    play P2 "respond Hush"
    expect P1.grave.name = [Dormouse] and P1.hand.empty and P1.sleeve.empty
  a counter can be countered: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Adder) to P1.hand
    move first(P1.deck where name = Hush) to P1.sleeve
    move first(P2.deck where name = "Cuckoo's Call") to P2.sleeve
    set players.sap = 7
    play P1 "play Adder"
    play P2 "respond Cuckoo's Call"
    expect stack.name = [Adder, "Cuckoo's Call"]
    play P1 "respond Hush"
    expect P1.field.name = [Adder] and P1.life = first_life and stack.empty
  the last card played happens first: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = "Nettle Sting") to P1.sleeve
    move first(P2.deck where name = "Raised Hackles") to P2.sleeve
    move first(P2.deck where name = Stoat) to P2.field
    set players.sap = 7
    play P1 "play Nettle Sting"
    play P2 "respond Raised Hackles"
    expect P2.field.name = [Stoat] and P2.field.damage = [2]
  a card that has lost its target does nothing: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = "Poacher's Snare") to P1.hand
    move first(P2.deck where name = "Bolt Hole") to P2.sleeve
    move first(P2.deck where name = "Grey Stag") to P2.field
    set players.sap = 7
    play P1 "play Poacher's Snare"
    play P2 "respond Bolt Hole"
    expect "Grey Stag" in P2.hand.name and P1.grave.name = ["Poacher's Snare"]
  a trick comes after the blocks, and a blocked attacker stays blocked: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Stoat) to P1.field
    move first(P1.deck where name = "Nettle Sting") to P1.sleeve
    move first(P2.deck where name = Adder) to P2.field
    set P1.sap = 7
    play P1 "attack Stoat"
    play P2 "block Adder Stoat"
    play P1 "respond Nettle Sting"
    expect P1.field.name = [Stoat] and P2.field.empty and P2.life = first_life
  the last life ends the game: |
    for p in players: move p.hand + p.sleeve to p.deck
    move first(P1.deck where name = Stoat) to P1.field
    set P2.life = 2
    play P1 "attack Stoat"
    expect winners = [P1]
  so does an empty deck: |
    move P2.deck to P2.grave
    play P1 "done"
    expect winners = [P1]
