# yaml-language-server: $schema=../../grammar/game.schema.json
# After the game by Franz-Josef Schulte (1987). seeds/aladdins-erbe.md marks which rules are our rulings.
rulekit: 1
name: Aladdins Erbe
about: |
  Lead six wizards through Aladdin's cave and collect one treasure of each kind. Two of your
  wizards take a treasure that lies between them, if their values together are at least the number
  on which that kind's guard card lies. A treasure scores its secret value times that number.
  Stop on a rival's wizard to duel, and the loser goes back outside.
players: 2-4

boards:
  cave:
    map: |
      ....1...2....
      .T.T.T.T.T.T.
      .............
      .T.T.T.T.T.T.
      .............
      6T.T.T.T.T.T3
      .............
      .T.T.T.T.T.T.
      .............
      .T.T.T.T.T.T.
      ....5...4....
    legend:
      T: {vault: yes}
      "1": {entrance: 1}
      "2": {entrance: 2}
      "3": {entrance: 3}
      "4": {entrance: 4}
      "5": {entrance: 5}
      "6": {entrance: 6}
  guards: {track: 4..9}
zones:
  bag: {seen_by: nobody}
  outside: {per_player: true}
  hoard: {per_player: true, seen_by: owner}
  cup: {}
  spent: {}
  arena: {}
  duel_throw: {per_player: true}
pieces:
  treasure:
    every:
      kind: &kinds [lamp, ring, carpet, amulet, ball, bottle]
      value: 0..4
    label: "{kind}{value}"
    back: [kind]
    seen_by: owner
    start: bag
  # The definition cards. The number on which one lies guards every treasure of its kind.
  guard: {every: {kind: *kinds}, start: bag}
  figure: {every: {value: 1..6}, label: "wizard {value}", per_player: true, start: outside}
  die: {sides: 6, count: 4, start: cup}
  duel_die: {sides: 6, count: 2, start: arena}

define:
  guard_of(k): first(every(guard) where kind = k).place.number
  held(p, k): first(p.hoard where kind = k)
  lacking(k): players where k not in it.hoard.kind
  shared(p, q): every(kind) where it in p.hoard.kind and it in q.hoard.kind
  complete(p): all(every(kind) by it in p.hoard.kind)

  wizards(p): every(figure) where owner = p
  wizard(p, n): first(wizards(p) where value = n)
  door(f): first(cave where entrance = f.value)
  paths: cave where not vault
  free: paths where empty
  # From outside, the entrance is the first step.
  reach(f, n): |
    if f.place in cave then walks(f.place, n, free, paths)
    else if n = 1 then [door(f)]
    else if door(f).empty then walks(door(f), n - 1, free, paths)
    else []

  partner(f, v): first(pieces(beyond(f.place, v)) where owner = f.owner)
  strong_enough(f, g, k): g != none and f.value + g.value >= guard_of(k)
  claimable(f): |
    neighbours(f.place) where vault and not empty and strong_enough(f, partner(f, it), top(it).kind)

  # For bots: how near a player's wizards are to a treasure that is still missing.
  gap(a, b): abs(a.column - b.column) + abs(a.row - b.row)
  promise(f, v, team): |
    let opposite = beyond(f.place, v)
    let short = guard_of(top(v).kind) - f.value
    let nearest = min(team where value >= short and it != f by gap(place, opposite))
    if nearest = 0 then 300 else max(60 - 4 * (nearest otherwise 12), 10)
  prospects(p): |
    let have = p.hoard.kind
    let team = wizards(p) where place in cave
    let quarry = first(every(treasure) where kind not in have and place in cave)
    if quarry = none then 0
    else sum(team by value * (24 - gap(place, quarry.place))) / 3 + sum(team by post(it, have, team))
  post(f, have, team): |
    max(neighbours(f.place) where vault and not empty and top(it).kind not in have by promise(f, it, team))

  # For the tests: a treasure by its front, wherever it lies.
  the(k, worth): first(every(treasure) where kind = k and value = worth)

setup: |
  shuffle bag
  deal 1 from bag where type = treasure to cave where vault
  deal 1 from bag to guards

turns: |
  take turns:
    move spent to cup
    roll cup
    repeat 2 times:
      ask player to walk if able
    if not cup.empty:
      say "{player} has no move with the dice that are left."

actions:
  walk:
    about: One die names a wizard, and another says exactly how far it walks.
    choose:
      who: cup
      far: cup where it != who
      goal: reach(wizard(player, who.value), far.value)
    prompts:
      who: Which wizard walks? Pick the die with its number
      far: How far does wizard {who.value} walk? Pick another die
      goal: Where does wizard {who.value} stop?
    says: "{player}'s wizard {who.value} walks {far.value} to {goal}."
    require:
      A wizard cannot stop on a friend: goal.owner != player
      You can attack only a player who has a kind of treasure that you have too: |
        goal.empty or any(shared(player, goal.owner))
    do: |
      let mover = wizard(player, who.value)
      let rival = top(goal)
      move [who, far] to spent
      move mover to goal
      if rival != none:
        say "{player}'s {mover} challenges {rival.owner}'s {rival}."
        ask player to duel(mover, rival) or wager(mover, rival)
      if mover.place = goal:
        for v in claimable(mover):
          ask player to take(v) or pass
  duel(attacker, defender):
    about: Fight without treasures. Each side adds a die to its wizard, and the defender wins a tie.
    says: "{player} duels without treasures."
    do: do fight(attacker, defender, 0, 0)
  wager(attacker, defender):
    about: Fight with a kind of treasure that you both have. Each side shows it and adds its value.
    choose:
      stake: shared(player, defender.owner)
    prompts: {stake: "Which treasure do you both show?"}
    says: "{player} duels with the {stake}, so both turn theirs up."
    do: |
      let mine = held(player, stake)
      let theirs = held(defender.owner, stake)
      reveal [mine, theirs]
      do fight(attacker, defender, mine.value, theirs.value)
      let winner = if attacker.place in cave then attacker.owner else defender.owner
      do put_away(mine, theirs, winner)
  take(v):
    about: Take the treasure between your two wizards, and look at it in secret.
    choose:
      field: [v]
    prompts: {field: Take the treasure between your wizards}
    says: "{player} takes {top(field)} from {field}."
    do: |
      let k = top(field).kind
      move top(field) to player.hoard
      if count(player.hoard where kind = k) > 1:
        ask player to give(k) otherwise drop(k)
  give(k):
    about: Keep one of your two treasures of a kind, and give the other to a player who has none.
    choose:
      card: player.hoard where kind = k
      friend: lacking(k)
    prompts:
      card: Which of the two do you give away?
      friend: Who gets it?
    says: "{player} gives {card} to {friend}."
    do: move card to friend.hoard
  drop(k):
    about: Everyone has this kind, so put one of your two out of the game.
    choose:
      card: player.hoard where kind = k
    prompts:
      card: Which of the two do you put out of the game?
    says: "{player} puts {card} out of the game."
    do: move card to bag
  pass:
    about: Leave the treasure where it lies.
    says: "{player} leaves the treasure where it is."

steps:
  fight(attacker, defender, attack_bonus, defence_bonus): |
    roll arena
    let thrown = pieces(arena)
    let attack = attacker.value + thrown[1].value + attack_bonus
    let defence = defender.value + thrown[2].value + defence_bonus
    let loser = if attack > defence then defender else attacker
    do show_side(attacker, thrown[1], attack_bonus, attack_bonus + defence_bonus > 0)
    do show_side(defender, thrown[2], defence_bonus, attack_bonus + defence_bonus > 0)
    if attack = defence:
      say "The defender wins a tie."
    pause "{loser.owner}'s {loser} is banished from the cave."
    move loser to loser.owner.outside
    move thrown to arena
  show_side(f, own_die, bonus, with_treasures): |
    move own_die to f.owner.duel_throw
    if with_treasures:
      say "{f.owner}: {f} + die {own_die.value} + treasure {bonus} = {f.value + own_die.value + bonus}."
    else:
      say "{f.owner}: {f} + die {own_die.value} = {f.value + own_die.value}."
  put_away(mine, theirs, winner): hide [mine, theirs]

  # For the tests: these arrange the table, taking each piece from wherever it was.
  throw(numbers): |
    for n in 1..4:
      set cup[n].value = numbers[n]
  bury(k, worth, v): |
    move v to the(k, worth).place
    move the(k, worth) to v
  guard_with(k, n): |
    let card = first(every(guard) where kind = k)
    move guards[n] to card.place
    move card to guards[n]
  # P1's wizard 3 can walk from c9 to c10 and face wizard 2, with a lamp between them.
  approach(guard_number): |
    do guard_with(lamp, guard_number)
    do bury(lamp, 3, b10)
    move wizard(P1, 2) to a10
    move wizard(P1, 3) to c9
    do throw([3, 1, 6, 6])
  # P1's wizard 3 can walk from c9 to c10 and meet P2's wizard 4. Both players have a ring.
  confront: |
    move the(ring, 4) to P1.hoard
    move the(ring, 1) to P2.hoard
    move wizard(P1, 3) to c9
    move wizard(P2, 4) to c10
    do throw([3, 1, 6, 6])

scoring:
  treasures: sum(player.hoard by value * guard_of(kind))

end:
  all six kinds:
    when: all(players by complete(it))
    do: |
      reveal players.hoard
      for p in players:
        for k in every(kind) where it in p.hoard.kind:
          let worth = held(p, k).value
          say "{p}'s {k}: {worth} × {guard_of(k)} = {worth * guard_of(k)}."
        say "{p} has {score(p)} in all."

bots:
  estimate: 1000 * count(unique(player.hoard.kind)) + 5 * score(player) + prospects(player)

look:
  titles: {cup: dice, spent: used dice, hoard: treasures, duel_throw: duel}
  hide: [bag, arena]
  colours:
    lamp: gold
    ring: silver
    carpet: pink
    amulet: teal
    ball: purple
    bottle: orange
  symbols: {vault: ░}
  pips: {die: value, duel_die: value}

always:
  wizards keep off the treasure fields: not any(every(figure) where place.vault)
  wizards share a square only to duel: |
    let inside = every(figure) where place in cave
    count(inside) - count(unique(inside.place)) <= (if spent.empty then 0 else 1)
  only the mover has two treasures of a kind: all(others(player) by all_different(it.hoard.kind))
  a treasure leaves the game only when nobody lacks its kind: |
    all((bag where type = treasure) by not any(lacking(kind)))

tests:
  the cave has thirty treasures and six entrances: |
    expect count(cave) = 13 * 11
    expect (cave where vault) = (cave where column mod 2 = 0 and row mod 2 = 0)
    expect count(cave where vault and count(it) = 1) = 30
    expect each(wizards(P1) by door(it)) = [e11, i11, m6, i1, e1, a6]
  each kind has the values 0 to 4 and a guard of its own: |
    for k in [lamp, ring, carpet, amulet, ball, bottle]:
      expect sorted((pieces(cave) where kind = k).value) = 0..4
    expect sorted(each(every(kind) by guard_of(it))) = 4..9
  every player starts with six wizards outside:
    players: 4
    do: expect all(players by it.outside.value = 1..6)

  two dice name wizards and two give distances, paired at will: |
    do throw([1, 2, 3, 4])
    refuse P1 "walk 5 1 e1"
    refuse P1 "walk 1 1 e11"
    play P1 "walk 4 1 i1"
    refuse P1 "walk 2 1 i11"
    play P1 "walk 3 2 m7"
    expect wizard(P1, 4).place = i1 and wizard(P1, 3).place = m7
    expect waiting = [P2] and count(cup) = 4
  a wizard may move twice: |
    do throw([1, 1, 1, 2])
    play P1 "walk 1 1 e11"
    play P1 "walk 1 2 e9"
    expect wizard(P1, 1).place = e9
  the entrance is the first step: |
    expect reach(wizard(P1, 1), 1) = [e11]
    expect reach(wizard(P1, 1), 2) = [e10, d11, f11]
  a wizard walks its exact distance, may turn, and enters no square twice: |
    move wizard(P1, 1) to a1
    expect reach(wizard(P1, 1), 3) = [d1, c2, b3, a4]
    do throw([1, 3, 6, 6])
    refuse P1 "walk 1 3 c1"
    refuse P1 "walk 1 3 b1"
    play P1 "walk 1 3 c2"
  a wizard keeps off a treasure field, even an empty one: |
    move b2 to P2.hoard
    move wizard(P1, 1) to b1
    expect reach(wizard(P1, 1), 1) = [a1, c1]
    expect b3 not in reach(wizard(P1, 1), 2)
  a wizard passes neither friend nor rival: |
    move wizard(P1, 1) to a1
    move wizard(P1, 2) to b1
    expect reach(wizard(P1, 1), 2) = [a3]
    move wizard(P2, 2) to a2
    expect not any(reach(wizard(P1, 1), 2))
  a wizard on an entrance blocks it: |
    move wizard(P2, 2) to e11
    expect not any(reach(wizard(P1, 1), 2))
  a wizard does not stop on a friend: |
    move the(ring, 4) to P1.hoard
    move wizard(P1, 1) to a1
    move wizard(P1, 2) to b1
    do throw([1, 1, 6, 6])
    refuse P1 "walk 1 1 b1"
  a possible move must be made: |
    do throw([1, 1, 2, 2])
    refuse P1 "pass"
    play P1 "walk 1 1 e11"
    refuse P1 "pass"
    expect waiting = [P1]
  an impossible second move lapses: |
    move wizard(P2, 1) to a6
    do throw([1, 1, 6, 6])
    play P1 "walk 1 1 e11"
    expect waiting = [P2] and wizard(P1, 6).place = P1.outside
  a throw with no move at all passes the turn: |
    do throw([6, 1, 1, 1])
    play P1 "walk 6 1 a6"
    rig [6, 6, 6, 6, 2, 2, 2, 2]
    play P1 "walk 1 1 e11"
    expect waiting = [P1] and cup.value = [2, 2, 2, 2] and count(P2.outside) = 6

  two facing wizards that reach the guard take the treasure: |
    do approach(5)
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    expect P1.hoard.label = ["lamp3"] and b10.empty
  wizards may face each other along a column: |
    do approach(5)
    move wizard(P1, 2) to b11
    play P1 "walk 3 1 b9"
    play P1 "take b10"
    expect b10.empty
  two wizards that fall short of the guard take nothing: |
    do approach(6)
    play P1 "walk 3 1 c10"
    refuse P1 "take b10"
  a wizard round the corner is no partner: |
    do approach(5)
    play P1 "walk 3 1 b9"
    refuse P1 "take b10"
  a rival is no partner: |
    do approach(5)
    move wizard(P1, 2) to P1.outside
    move wizard(P2, 6) to a10
    play P1 "walk 3 1 c10"
    refuse P1 "take b10"
  a treasure may be left, and is not offered after the move of another wizard: |
    do approach(5)
    play P1 "walk 3 1 c10"
    play P1 "pass"
    play P1 "walk 6 6 a1"
    expect P1.hoard.empty and waiting = [P2]
  one move may win two treasures: |
    do approach(5)
    do guard_with(ring, 9)
    do bury(ring, 2, d10)
    move wizard(P1, 6) to e10
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    play P1 "take d10"
    expect count(P1.hoard) = 2

  one of two treasures of a kind goes to a player who lacks it:
    players: 4
    do: |
      do approach(5)
      move the(lamp, 1) to P1.hoard
      move the(lamp, 0) to P2.hoard
      play P1 "walk 3 1 c10"
      play P1 "take b10"
      refuse P1 "drop lamp1"
      refuse P1 "give lamp1 P2"
      play P1 "give lamp1 P4"
      expect P1.hoard.value = [3] and P4.hoard.value = [1] and P3.hoard.empty
  the new treasure may be the one given away: |
    do approach(5)
    move the(lamp, 4) to P1.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    play P1 "give lamp3 P2"
    expect P1.hoard.value = [4] and P2.hoard.value = [3]
  a second treasure that nobody lacks leaves the game: |
    do approach(5)
    move the(lamp, 1) to P1.hoard
    move the(lamp, 0) to P2.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    refuse P1 "give lamp1 P2"
    play P1 "drop lamp1"
    expect P1.hoard.value = [3] and bag.label = ["lamp1"]

  a rival who shares no kind cannot be attacked: |
    do confront
    move the(ring, 1) to b2
    move the(lamp, 1) to P2.hoard
    refuse P1 "walk 3 1 c10"
  stopping on a rival starts a duel: |
    do confront
    play P1 "walk 3 1 c10"
    refuse P1 "walk 6 6 a1"
    refuse P1 "pass"
    expect waiting = [P1]
  the higher total of wizard and die banishes the defender: |
    do confront
    play P1 "walk 3 1 c10"
    rig [4, 2]
    play P1 "duel"
    expect pieces(c10) = [wizard(P1, 3)] and wizard(P2, 4).place = P2.outside
  a weaker attacker is banished: |
    do confront
    play P1 "walk 3 1 c10"
    rig [1, 1]
    play P1 "duel"
    expect pieces(c10) = [wizard(P2, 4)] and wizard(P1, 3).place = P1.outside
  the defender wins a tie: |
    do confront
    play P1 "walk 3 1 c10"
    rig [3, 2]
    play P1 "duel"
    expect pieces(c10) = [wizard(P2, 4)]
  a duel with treasures adds their values, and they stay with their owners: |
    do confront
    play P1 "walk 3 1 c10"
    rig [1, 2]
    play P1 "wager ring"
    expect pieces(c10) = [wizard(P1, 3)]
    refuse P1 "swap"
    expect P1.hoard.value = [4] and P2.hoard.value = [1]
  the treasure of the defender counts too: |
    do confront
    play P1 "walk 3 1 c10"
    rig [1, 3]
    play P1 "wager ring"
    expect pieces(c10) = [wizard(P2, 4)]
  only a kind that both have can be wagered: |
    do confront
    move the(lamp, 4) to P1.hoard
    move the(ball, 4) to P2.hoard
    play P1 "walk 3 1 c10"
    refuse P1 "wager lamp"
    refuse P1 "wager ball"
  a banished wizard comes back through its entrance: |
    do confront
    do throw([3, 1, 3, 1])
    play P1 "walk 3 1 c10"
    rig [1, 6]
    play P1 "duel"
    play P1 "walk 3 1 m6"
    expect wizard(P1, 3).place = m6
  a winning attacker may take a treasure: |
    do approach(5)
    do confront
    play P1 "walk 3 1 c10"
    rig [6, 1]
    play P1 "duel"
    play P1 "take b10"
    expect b10.empty
  a beaten attacker takes nothing: |
    do approach(5)
    do confront
    play P1 "walk 3 1 c10"
    rig [1, 6]
    play P1 "duel"
    refuse P1 "take b10"

  a treasure scores its value times its guard: |
    do guard_with(lamp, 9)
    do guard_with(ring, 4)
    move [the(lamp, 3), the(ring, 2), the(ball, 0)] to P1.hoard
    expect score(P1) = 3 * 9 + 2 * 4
  the game goes on while anyone lacks a kind: |
    do approach(5)
    move every(treasure) where value = 3 and kind != lamp to P1.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    expect complete(P1) and not over
  the game ends when everyone has all six kinds, and the highest score wins: |
    do approach(5)
    move every(treasure) where value = 3 and kind != lamp to P1.hoard
    move every(treasure) where value = 4 to P2.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    expect ending = "all six kinds" and winners = [P2]
  a move is finished before the game ends: |
    do approach(5)
    do guard_with(ring, 9)
    do bury(ring, 2, d10)
    move wizard(P1, 6) to e10
    move every(treasure) where value = 0 and kind != lamp to P1.hoard
    move every(treasure) where value = 1 to P2.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    expect not over
    play P1 "take d10"
    play P1 "drop ring0"
    expect over and score(P1) = 3 * 5 + 2 * 9
  equal scores share the win: |
    for k in every(kind):
      do guard_with(k, 3 + position(k, every(kind)))
    do approach(4)
    move [the(ring, 1), the(carpet, 0), the(amulet, 1), the(ball, 1), the(bottle, 0)] to P1.hoard
    move [the(lamp, 2), the(ring, 0), the(carpet, 1), the(amulet, 0), the(ball, 0), the(bottle, 2)] to P2.hoard
    play P1 "walk 3 1 c10"
    play P1 "take b10"
    expect score(P1) = 32 and winners = [P1, P2]

variants:
  first-to-six:
    about: The game ends as soon as one player has all six kinds. The highest score still wins.
    end:
      all six kinds:
        when: any(players by complete(it))
    tests:
      the first full set ends the game, and the highest score wins: |
        do approach(5)
        move every(treasure) where value = 0 and kind != lamp to P1.hoard
        move the(ring, 4) to P2.hoard
        play P1 "walk 3 1 c10"
        expect not over
        play P1 "take b10"
        expect over and winners = [P2]
      a gift can complete the first set: |
        do approach(5)
        move the(lamp, 4) to P1.hoard
        move every(treasure) where value = 1 and kind != lamp to P2.hoard
        play P1 "walk 3 1 c10"
        play P1 "take b10"
        play P1 "give lamp3 P2"
        expect over and complete(P2)

  two-wizards:
    about: The two moves of a turn must be made by different wizards.
    actions:
      walk:
        require:
          That wizard has walked already in this turn: spent.empty or who.value != first(spent).value
    tests:
      the second move needs another wizard: |
        do throw([1, 1, 1, 2])
        play P1 "walk 1 1 e11"
        refuse P1 "walk 1 2 e9"
        play P1 "walk 2 1 i11"
        expect waiting = [P2]
      a second move that only the same wizard could make lapses: |
        do throw([1, 1, 1, 1])
        play P1 "walk 1 1 e11"
        expect waiting = [P2] and wizard(P1, 1).place = e11
      the same wizard may walk again in the next turn: |
        do throw([1, 1, 1, 1])
        rig [2, 2, 2, 2]
        play P1 "walk 1 1 e11"
        rig [1, 1, 1, 1]
        play P2 "walk 2 2 i10"
        play P1 "walk 1 1 e10"
        expect wizard(P1, 1).place = e10

  duel-for-treasure:
    about: The winner of a duel with treasures may swap the two cards.
    steps:
      put_away: |
        ask winner to swap(mine, theirs) or pass
        hide [mine, theirs]
    actions:
      swap(mine, theirs):
        about: Exchange the two treasures of this duel.
        says: "{player} swaps {mine} and {theirs}."
        do: |
          let attacker = mine.owner
          move mine to theirs.place
          move theirs to attacker.hoard
    tests:
      a winning attacker may swap the treasures: |
        do confront
        play P1 "walk 3 1 c10"
        rig [6, 1]
        play P1 "wager ring"
        play P1 "swap"
        expect P1.hoard.value = [1] and P2.hoard.value = [4]
      a winning defender may swap them too: |
        do confront
        play P1 "walk 3 1 c10"
        rig [1, 6]
        play P1 "wager ring"
        refuse P1 "swap"
        play P2 "swap"
        expect P1.hoard.value = [1] and P2.hoard.value = [4] and waiting = [P1]
      the winner may decline the swap: |
        do confront
        play P1 "walk 3 1 c10"
        rig [6, 1]
        play P1 "wager ring"
        play P1 "pass"
        expect P1.hoard.value = [4] and P2.hoard.value = [1]
      a duel without treasures swaps nothing: |
        do confront
        play P1 "walk 3 1 c10"
        rig [6, 1]
        play P1 "duel"
        refuse P1 "swap"
