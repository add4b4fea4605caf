# yaml-language-server: $schema=../../grammar/game.schema.json
# After the game by Franz-Josef Schulte (1987). seeds/aladdins-erbe.md marks which rules are our rulings.
rulekit: 1
name: Aladdins Erbe
about: |
  Lead six wizards through Aladdin's cave and collect one treasure of each kind. Two of your
  wizards take a treasure that lies between them, if their values add up to the number on which
  that kind's guard card lies. A treasure scores its secret value times that number.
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
  figure: {every: {value: 1..6}, per_player: true, start: outside}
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

  partner(f, v): first(pieces([beyond(f.place, v)]) where owner = f.owner)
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
        say "{player}'s wizard {mover.value} challenges {rival.owner}'s wizard {rival.value}."
        ask player to duel(mover, rival) or wager(mover, rival)
      if mover.place = goal:
        for v in claimable(mover):
          ask player to take(v) or pass
  duel(attacker, defender):
    about: Fight without treasures. Each side adds a die to its wizard, and the defender wins a tie.
    do: do fight(attacker, defender, 0, 0)
  wager(attacker, defender):
    about: Fight with a kind of treasure that you both have. Each side shows it and adds its value.
    choose:
      stake: shared(player, defender.owner)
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
      card: v
    do: |
      let k = card.kind
      move card to player.hoard
      if count(player.hoard where kind = k) > 1:
        ask player to give(k) otherwise drop(k)
  give(k):
    about: Keep one of your two treasures of a kind, and give the other to a player who has none.
    choose:
      card: player.hoard where kind = k
      friend: lacking(k)
    do: move card to friend.hoard
  drop(k):
    about: Everyone has this kind, so put one of your two out of the game.
    choose:
      card: player.hoard where kind = k
    do: move card to bag
  pass:
    about: Leave the treasure where it is.

steps:
  fight(attacker, defender, attack_bonus, defence_bonus): |
    roll arena
    let attack = attacker.value + arena[1].value + attack_bonus
    let defence = defender.value + arena[2].value + defence_bonus
    let loser = if attack > defence then defender else attacker
    say "{attacker.owner} attacks with {attack} and {defender.owner} defends with {defence}. {loser.owner}'s wizard {loser.value} is banished."
    move loser to loser.owner.outside
  put_away(mine, theirs, winner): hide [mine, theirs]

scoring:
  treasures: sum(player.hoard by value * guard_of(kind))

end:
  all six kinds:
    when: all(players by complete(it))

bots:
  estimate: 1000 * count(unique(player.hoard.kind)) + 5 * score(player) + prospects(player)

look:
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

variants:
  first-to-six:
    about: The game ends as soon as one player has all six kinds. The highest score still wins.
    end:
      all six kinds:
        when: any(players by complete(it))

  duel-for-treasure:
    about: The winner of a duel with treasures may swap the two cards.
    steps:
      put_away: |
        ask winner to swap(mine, theirs) or pass
        hide [mine, theirs]
    actions:
      swap(mine, theirs):
        about: Exchange the two treasures of this duel.
        do: |
          let attacker = mine.owner
          move mine to theirs.place
          move theirs to attacker.hoard
