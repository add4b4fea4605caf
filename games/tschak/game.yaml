# yaml-language-server: $schema=../../grammar/game.schema.json
# After the game by Dominique Ehrhard (2011). seeds/tschak.md marks which rules are our rulings.
rulekit: 1
name: TSCHAK!
about: |
  Storm a keep with teams of three heroes. On each level the strongest team takes the treasure
  and the weakest takes the monster. Then pass your hand on: everyone plays the same cards.
  W is a wizard, F a warrior and D a dwarf. W? copies the strongest rival wizard, and the artifact
  A doubles your weaker hero. Between equal teams the higher wizard decides, then the warrior and
  then the dwarf. A * counts only between heroes of the same value.
players: 2-4

options:
  rounds: {default: 4, from: 1..4, help: How many keeps are stormed}

zones:
  deck: {seen_by: nobody}
  monsters: {seen_by: nobody}
  treasures: {seen_by: nobody}
  spare: {count: 4 - count(players), seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  team: {per_player: true}
  played: {per_player: true}
  loot: {per_player: true}
boards:
  keep: {track: 1..3}
pieces:
  # Between equal heroes the higher mark wins. A wizard's mark 2 is the wand.
  hero: {table: heroes.csv, label: "{letter}{value}{sign}", start: deck}
  monster: {table: monsters.csv, label: "{name} {points}", start: monsters}
  treasure: {table: treasures.csv, label: "{name} {points}", start: treasures}
variables:
  round: 1
  per_player:
    gold: 0

define:
  # The four hands, clockwise round the table.
  ring: |
    if count(players) = 2
    then [players[1].hand, spare[1], players[2].hand, spare[2]]
    else players.hand + spare
  # How many cards are shown at a time.
  reveals(level): |
    if level = keep[1] then [1, 1, 1]
    else if level = keep[2] then [1, 2]
    else [3]
  prize(level): level where type = treasure
  peril(level): level where type = monster

  rival_wizards(p): pieces(others(p).team) where class = wizard and not chameleon
  power(card): |
    if card.chameleon then max(rival_wizards(card.owner).value) otherwise 0
    else card.value
  fighters(p): p.team where class != artifact
  artifact_bonus(p): |
    if any(p.team where class = artifact) then min(fighters(p) by power(it)) otherwise 0
    else 0
  strength(p): sum(fighters(p) by power(it)) + artifact_bonus(p)
  share_of(card): if card.class = artifact then artifact_bonus(card.owner) else power(card)
  # One link of the tie chain: a hero's power, then its mark. A missing hero loses to any.
  edge(p, wanted): max(p.team where class = wanted by [power(it), mark]) otherwise [-1, -1]
  standing(p): |
    [strength(p)] + edge(p, wizard) + edge(p, warrior) + edge(p, dwarf)
  last_card_gold(p): count(others(p) where standing(it) < standing(p))

  rings_of(p): count(p.loot where name = "ring of power")
  troglodytes_of(p): count(p.loot where name = troglodyte)
  troglodyte_cost(n): n ^ 2
  worst_monsters_cost(p, n): |
    let worst_first = sorted((p.loot where type = monster and points < 0).points)
    -sum(1..n by worst_first[it])
  # Some talismans go to troglodytes and the rest to the worst monsters, whichever saves most.
  saved_by_talismans(p): |
    let talismans = count(p.loot where cancels)
    let horde = troglodytes_of(p)
    max(0..min(talismans, horde) by
      troglodyte_cost(horde) - troglodyte_cost(horde - it) + worst_monsters_cost(p, talismans - it))

  # For bots: roughly what lies between coming first and last on a level.
  stake(level): |
    sum(prize(level) by points otherwise 4) - sum(peril(level) by points otherwise -3)

setup: |
  shuffle deck
  shuffle monsters
  shuffle treasures
  for wanted in [wizard, warrior, dwarf]:
    deal 3 from deck where class = wanted to ring
  deal 1 from deck where class = artifact to ring

turns: |
  for n in 1..rounds:
    set round = n
    do build_keep
    for level in keep:
      do assault(level)
    do last_cards
    if round < rounds:
      do pass_hands

steps:
  build_keep: |
    deal 1 from monsters to keep
    deal 1 from treasures to keep
  assault(level): |
    say "Round {round}, level {level.number}: {prize(level)} to win, {peril(level)} to avoid."
    for n in reveals(level):
      ask players together to send(n)
    do share_out(level)
  share_out(level): |
    for p in players:
      let shares = each(p.team by share_of(it))
      say "{p} has {pieces(p.team)}: {shares[1]} + {shares[2]} + {shares[3]} = {strength(p)}."
    let order = sorted(players by standing(it))
    let strongest = last(order)
    let weakest = first(order)
    do explain_tie(strongest, order[count(order) - 1])
    if count(order) > 2:
      do explain_tie(order[2], weakest)
    pause "{strongest} wins the {prize(level)}, and {weakest} gets the {peril(level)}."
    move prize(level) to strongest.loot
    move peril(level) to weakest.loot
    for p in players:
      move p.team to p.played
  explain_tie(ahead, behind): |
    let wanted = first([wizard, warrior, dwarf] where edge(ahead, it) != edge(behind, it))
    if strength(ahead) = strength(behind) and edge(ahead, wanted) > edge(behind, wanted):
      let better = first(ahead.team where class = wanted)
      let lesser = first(behind.team where class = wanted)
      if lesser = none:
        say "A tie at {strength(ahead)}. {ahead} has a {wanted}, and {behind} has none."
      else if power(better) > power(lesser):
        say "A tie at {strength(ahead)}. The higher {wanted} decides: {ahead}'s {better} beats {behind}'s {lesser}."
      else if lesser.chameleon:
        say "A tie at {strength(ahead)}. The real wizard decides: {ahead}'s {better} beats {behind}'s copy."
      else:
        say "A tie at {strength(ahead)}. The {wanted}'s star decides: {ahead}'s {better} beats {behind}'s {lesser}."
  last_cards: |
    for p in players:
      move p.hand to p.team
    for p in players:
      say "{p}'s last card is {top(p.team)} and earns {last_card_gold(p)} gold."
      add last_card_gold(p) to p.gold
    for p in players:
      for q in best(players where standing(it) < standing(p) by standing(it)):
        do explain_tie(p, q)
    pause "Round {round} is over. A last card earns a gold for each that it beats."
  pass_hands: |
    for p in players:
      move p.team + p.played to p.hand
    rotate ring
    say "Every hand moves one place to the left."

  # For the tests: these put cards and tiles on the table, wherever they were.
  line_up(p, labels): |
    for wanted in labels:
      move first(every(hero) where label = wanted and place not in players.team) to p.team
  award(p, names): |
    for wanted in names:
      move first((every(monster) + every(treasure)) where name = wanted and owner = none) to p.loot

actions:
  send(n):
    about: Add heroes to your team. Everyone chooses in secret, and all show together.
    choose:
      cards: n of player.hand
    prompts:
      cards: Send {n} {if n = 1 then "card" else "cards"} to your team
    says: "{player} sends {cards}."
    require:
      A team needs three different colours: all_different((player.team + cards).class)
    do: move cards to player.team

scoring:
  gold: player.gold
  tiles: sum(player.loot.points)
  rings: rings_of(player) ^ 2
  troglodytes: -troglodyte_cost(troglodytes_of(player))
  talismans: saved_by_talismans(player)

end:
  every keep explored: {}

bots:
  # A hero counts for what is at stake where it fights: on this level, or else on a later one.
  estimate: |
    let ahead = keep where not empty
    let later = (sum(ahead by stake(it)) - stake(first(ahead)) + 1) / max(count(ahead) - 1, 1)
    12 * score(player) + stake(first(ahead)) * strength(player)
      + later * sum(player.hand by value otherwise 3)

look:
  titles: {spare: spare hand, played: used heroes, loot: treasures and monsters}
  hide: [deck]
  scores: open
  colours:
    wizard: blue
    warrior: green
    dwarf: red
    artifact: purple
    treasure: gold
    monster: orange
  symbols: {treasure: ◆, monster: ☠}
  pips: {hero: value}

always:
  a team has no colour twice: all(players by all_different(it.team.class))
  each player has three heroes of a class and one artifact: |
    all(players by sorted(each(groups(it.hand + it.team + it.played by class) by count(it))) = [1, 3, 3, 3])
  spare hands stay whole: all(spare by count(it) = 10)
  the keep and the loot hold only tiles: all(pieces(keep + players.loot) by type != hero)

tests:
  the box holds forty heroes and twenty-eight tiles: |
    expect sorted((every(hero) where class = wizard and not chameleon).value) = [2, 2, 3, 3, 4, 4, 5, 5]
    expect count(every(hero) where class = wizard and chameleon) = 4
    expect sorted((every(hero) where class = warrior).value) = sorted((1..6) + (1..6))
    expect sorted((every(hero) where class = dwarf).value) = sorted((1..4) + (1..4) + (1..4))
    expect count(every(hero) where class = artifact) = 4
    expect count(every(monster)) = 14 and count(every(treasure)) = 14
  the tiles are worth what the rule sheet says: |
    expect sorted(every(treasure).points where it != none) = [-3, -2, 2, 3, 4, 5, 6]
    expect count(every(treasure) where name = "ring of power") = 5
    expect count(every(treasure) where cancels) = 2
    expect sorted(every(monster).points where it != none) = [-6, -5, -4, -4, -3, -3, -2, -2, -1]
    expect count(every(monster) where name = troglodyte) = 5
  equal heroes have different marks: |
    let heroes = every(hero) where value != none
    expect all(groups(heroes by class) by all_different(each(it by [value, mark])))
  four hands are dealt even to two players: |
    expect count(ring) = 4 and deck.empty
    for hand in ring:
      for wanted in [wizard, warrior, dwarf]:
        expect count(hand where class = wanted) = 3
      expect count(hand where class = artifact) = 1
  each level has a monster and a treasure: |
    for level in keep:
      expect level.type = [monster, treasure]

  cards are shown together: |
    play P1 "send {first(P1.hand)}"
    expect P1.team.empty and waiting = [P2]
    play P2 "send {first(P2.hand)}"
    expect count(P1.team) = 1 and count(P2.team) = 1
  a team takes no colour twice: |
    for p in players:
      play p "send {first(p.hand where class = dwarf)}"
    refuse P1 "send {first(P1.hand where class = dwarf)}"
    play P1 "send {first(P1.hand where class = artifact)}"
  the levels take three single cards, then one and two, then three: |
    for wanted in [wizard, warrior, dwarf, wizard]:
      refuse P1 "send {first(P1.hand where class = warrior)} {first(P1.hand where class = artifact)}"
      for p in players:
        play p "send {first(p.hand where class = wanted)}"
    expect keep[1].empty and not keep[2].empty
    refuse P1 "send {first(P1.hand where class = dwarf)}"
    for p in players:
      play p "send {first(p.hand where class = warrior)} {first(p.hand where class = dwarf)}"
    expect keep[2].empty and not keep[3].empty
    refuse P1 "send {first(P1.hand where class = warrior)} {first(P1.hand where class = dwarf)}"
    for p in players:
      play p "send {p.hand where class != artifact}"
    expect round = 2
  the strongest team takes the treasure and the weakest the monster:
    players: 3
    do: |
      do line_up(P1, ["W3", "F3", "D3"])
      do line_up(P2, ["W5", "F1", "D1"])
      do line_up(P3, ["W2", "F6", "D2"])
      expect each(players by strength(it)) = [9, 7, 10]
      do share_out(keep[1])
      expect P3.loot.type = [treasure] and P2.loot.type = [monster] and P1.loot.empty
      expect all(players by it.team.empty and count(it.played) = 3)

  a chameleon copies the strongest rival wizard:
    players: 3
    do: |
      do line_up(P1, ["W?", "F1", "D1"])
      do line_up(P2, ["W2", "F2", "D2"])
      do line_up(P3, ["W4", "F3", "D3"])
      expect strength(P1) = 4 + 1 + 1
  a chameleon never copies a chameleon: |
    do line_up(P1, ["W?", "F1", "D1"])
    do line_up(P2, ["W?", "F2", "D2"])
    expect strength(P1) = 0 + 1 + 1 and strength(P2) = 0 + 2 + 2
  a chameleon with no wizard to copy is worth nothing: |
    do line_up(P1, ["W?", "F1", "D1"])
    do line_up(P2, ["A", "F2", "D2"])
    expect strength(P1) = 0 + 1 + 1
  the artifact doubles the weaker hero: |
    do line_up(P1, ["A", "F6", "D2"])
    do line_up(P2, ["A", "W3", "D3"])
    expect strength(P1) = 6 + 2 * 2 and strength(P2) = 3 + 3 * 2
  a chameleon is settled before the artifact doubles: |
    do line_up(P1, ["A", "W?", "F6"])
    do line_up(P2, ["A", "W3", "F5"])
    expect strength(P1) = 3 * 2 + 6

  a tie goes to the stronger wizard: |
    do line_up(P1, ["W4", "F1", "D1"])
    do line_up(P2, ["W2*", "F2*", "D2**"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  then to the wand: |
    do line_up(P1, ["W3*", "F1", "D4"])
    do line_up(P2, ["W3", "F4*", "D1**"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  a plain wizard beats the chameleon that copies it: |
    do line_up(P1, ["W3", "F1", "D4"])
    do line_up(P2, ["W?", "F4*", "D1**"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  then to the stronger warrior: |
    do line_up(P1, ["W?", "F4", "D1"])
    do line_up(P2, ["W?", "F1*", "D4**"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  then to the mark of the warrior: |
    do line_up(P1, ["W?", "F3*", "D2"])
    do line_up(P2, ["W?", "F3", "D2**"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  then to the stronger dwarf, and last to its mark:
    players: 3
    do: |
      do line_up(P1, ["W?", "A", "D3"])
      do line_up(P2, ["W?", "A", "D2**"])
      do line_up(P3, ["W?", "A", "D2*"])
      expect edge(P1, dwarf) > edge(P2, dwarf)
      expect strength(P2) = strength(P3) and standing(P2) > standing(P3)
  a missing class loses its step: |
    do line_up(P1, ["W?", "F3", "D1"])
    do line_up(P2, ["A", "F2", "D1*"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  doubling does not count in a tie: |
    do line_up(P1, ["W3", "F3", "D3"])
    do line_up(P2, ["W2", "F5", "A"])
    expect strength(P1) = strength(P2) and standing(P1) > standing(P2)
  a tie for last place is broken in the same way:
    players: 3
    do: |
      do line_up(P1, ["W4", "F1", "D1"])
      do line_up(P2, ["W2", "F2", "D2"])
      do line_up(P3, ["W5", "F6", "D4"])
      do share_out(keep[1])
      expect P2.loot.type = [monster] and P1.loot.empty

  the last cards of four players earn 3, 2, 1 and 0 gold:
    players: 4
    do: |
      move pieces(players.hand) to deck
      do line_up(P1, ["D3"])
      do line_up(P2, ["F6"])
      do line_up(P3, ["F1"])
      do line_up(P4, ["W4"])
      do last_cards
      expect players.gold = [1, 3, 0, 2]
  equal last cards follow the tie chain:
    players: 4
    do: |
      do line_up(P1, ["D3**"])
      do line_up(P2, ["F3"])
      do line_up(P3, ["W?"])
      do line_up(P4, ["W3"])
      expect each(players by last_card_gold(it)) = [0, 1, 2, 3]
  an artifact is the lowest last card, and equal ones beat nobody:
    players: 3
    do: |
      do line_up(P1, ["A"])
      do line_up(P2, ["W?"])
      do line_up(P3, ["A"])
      expect each(players by last_card_gold(it)) = [0, 2, 0]

  four players pass their whole hands to the left:
    players: 4
    do: |
      let passed = each(players by sorted(it.hand.label))
      move first(P1.hand) to P1.played
      move first(P1.hand) to P1.team
      do pass_hands
      expect each([P2, P3, P4, P1] by sorted(it.hand.label)) = passed
  with three players the spare hand lies after the third:
    players: 3
    do: |
      let followed = each([P1.hand, P2.hand, P3.hand, spare[1]] by top(it))
      do pass_hands
      expect followed.place = [P2.hand, P3.hand, spare[1], P1.hand]
  with two players a spare hand lies after each: |
    let followed = each([P1.hand, spare[1], P2.hand, spare[2]] by top(it))
    do pass_hands
    expect followed.place = [spare[1], P2.hand, spare[2], P1.hand]
  the game ends after four keeps, with two tiles of each sort unused: |
    repeat 4 times:
      expect not over
      for wanted in [[wizard], [warrior], [dwarf], [wizard], [warrior, dwarf], [wizard, warrior, dwarf]]:
        for p in players:
          play p "send {each(groups(p.hand where class in wanted by class) by first(it))}"
    expect ending = "every keep explored" and winners = best(players by score(it))
    expect count(monsters) = 2 and count(treasures) = 2

  gold and tiles score their points, and cursed treasures cost: |
    set P1.gold = 3
    do award(P1, [crown, "cursed idol", rat])
    expect score(P1) = 3 + 6 - 3 - 1
  rings and troglodytes count squared: |
    do award(P1, ["ring of power", "ring of power", "ring of power"])
    do award(P2, [troglodyte, troglodyte, troglodyte, troglodyte])
    expect score(P1) = 9 and score(P2) = -16
  a talisman cancels the worst monster: |
    do award(P1, [talisman, rat, dragon, troglodyte, troglodyte])
    expect score(P1) = -1 - 4
  a talisman cancels a troglodyte if that saves more: |
    do award(P1, [talisman, ogre, troglodyte, troglodyte, troglodyte])
    expect score(P1) = -4 - 4
  two talismans cancel two monsters: |
    do award(P1, [talisman, talisman, hydra, rat, dragon, troglodyte])
    expect score(P1) = -1 - 1
  two talismans cancel two troglodytes: |
    do award(P1, [talisman, talisman, ogre, troglodyte, troglodyte, troglodyte, troglodyte])
    expect score(P1) = -4 - 4
  two talismans cancel one of each: |
    do award(P1, [talisman, talisman, ogre, troglodyte, troglodyte, troglodyte])
    expect score(P1) = -4
  a talisman does nothing against a curse, or without a monster: |
    do award(P1, [talisman, "cursed mask"])
    do award(P2, [talisman])
    expect score(P1) = -2 and score(P2) = 0
  equal scores share the win: |
    set players.gold = 5
    end game
    expect winners = [P1, P2]
