# yaml-language-server: $schema=../../grammar/game.schema.json
# After the game by Dominique Ehrhard (2011). seeds/tschak.md marks which rules are our rulings.
rulekit: 1
name: TSCHAK!
about: |
  Storm a keep with teams of three heroes. On each level the strongest team takes the treasure
  and the weakest takes the monster. Then pass your hand on: everyone plays the same cards.
  W is a wizard, F a warrior and D a dwarf, and a * wins ties. W? copies the strongest rival
  wizard. The artifact A doubles your weaker hero. Rings score their number squared, troglodytes
  cost theirs squared, and a talisman cancels a monster.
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

  rival_wizards(p): pieces(others(p).team) where class = wizard and not chameleon
  power(card): |
    if card.chameleon then max(rival_wizards(card.owner).value) otherwise 0
    else card.value
  fighters(p): p.team where class != artifact
  artifact_bonus(p): |
    if any(p.team where class = artifact) then min(fighters(p) by power(it)) otherwise 0
    else 0
  strength(p): sum(fighters(p) by power(it)) + artifact_bonus(p)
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
    0 - sum(1..n by worst_first[it])
  # Some talismans go to troglodytes and the rest to the worst monsters, whichever saves most.
  saved_by_talismans(p): |
    let talismans = count(p.loot where cancels)
    let horde = troglodytes_of(p)
    max(0..min(talismans, horde) by
      troglodyte_cost(horde) - troglodyte_cost(horde - it) + worst_monsters_cost(p, talismans - it))

  # For bots: roughly what lies between coming first and last on a level.
  stake(level): |
    sum(level by if type = monster then -(points otherwise -3) else points otherwise 4)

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
    do pass_hands

steps:
  build_keep: |
    deal 1 from monsters to keep
    deal 1 from treasures to keep
  assault(level): |
    say "Round {round}, level {level.number}: {level where type = treasure} for the strongest, {level where type = monster} for the weakest."
    for n in reveals(level):
      ask players together to send(n)
    do share_out(level)
  share_out(level): |
    for p in players:
      say "{p} has strength {strength(p)} with {pieces([p.team])}."
    let order = sorted(players by standing(it))
    let strongest = last(order)
    let weakest = first(order)
    say "{strongest} wins {level where type = treasure}, and {weakest} gets {level where type = monster}."
    move level where type = treasure to strongest.loot
    move level where type = monster to weakest.loot
    for p in players:
      move p.team to p.played
  last_cards: |
    for p in players:
      move p.hand to p.team
    for p in players:
      say "{p}'s last card is {top(p.team)} and earns {last_card_gold(p)} gold."
      add last_card_gold(p) to p.gold
  pass_hands: |
    for p in players:
      move p.team + p.played to p.hand
    rotate ring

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
  four keeps explored: {}

bots:
  # A hero counts for what is at stake where it fights: on this level, or else on a later one.
  estimate: |
    let ahead = keep where not empty
    let later = (sum(ahead by stake(it)) - stake(first(ahead)) + 1) / max(count(ahead) - 1, 1)
    12 * score(player) + stake(first(ahead)) * strength(player)
      + later * sum(player.hand by value otherwise 3)

look:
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
  a level has both of its tiles or neither: all(keep by it.empty or it.type = [monster, treasure])
  each monster taken goes with a treasure won: |
    count(pieces(players.loot) where type = monster) = count(pieces(players.loot) where type = treasure)
