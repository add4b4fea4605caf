# yaml-language-server: $schema=../../grammar/game.schema.json
rulekit: 1
name: Backgammon
about: |
  Race your checkers home and bear them off. P1 moves down from point 24, and P2 up from point 1.
  Each die moves one checker, and a double is played twice. Two checkers hold a point. A lone one
  can be hit, and must then enter again from the bar. A win scores 1, a gammon 2 and a backgammon 3.
  There is no doubling cube.
players: 2

boards:
  point: {track: 1..24}
zones:
  cup: {}
  bar: {per_player: true}
  tray: {per_player: true}
pieces:
  checker: {per_player: true, count: 15, start: tray}
  die: {sides: 6, count: 2, start: cup}
variables:
  to_play: {holds: list of number}

define:
  opening: [24, 24, 13, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6, 6]
  rival: left_of(player)
  # Each player counts the points from their own tray, and the bar is 25.
  own_point(p, n): point[if p = P1 then n else 25 - n]
  pips(spot): if spot = player.bar then 25 else if player = P1 then spot.number else 25 - spot.number
  held: point where owner = player
  origins: if player.bar.empty then held else [player.bar]
  rearmost: max(origins by pips(it))
  landing(origin, n): if n < pips(origin) then own_point(player, pips(origin) - n) else player.tray
  fits(origin, n): |
    let target = landing(origin, n)
    if target = player.tray then rearmost <= 6 and pips(origin) in [n, rearmost]
    else target.owner != rival or count(target) = 1
  playable(n): any(origins by fits(it, n))
  targets(origin): unique(each(to_play where fits(origin, it) by landing(origin, it)))
  die_for(origin, target): max(to_play where fits(origin, it) and landing(origin, it) = target)
  all_off(p): p.bar.empty and not any(point where owner = p)
  leads_on(origin, n): supposing(advance(origin, n), all_off(player) or playable(first(to_play)))
  # It only matters with two different dice to play.
  wastes_a_die(origin, n): |
    (count(unique(to_play)) = 2 and not leads_on(origin, n)
      and any(to_play as m by any(origins by fits(it, m) and leads_on(it, m))))
  shirks(origin, n): n < max(to_play) and playable(max(to_play)) and not leads_on(origin, n)

setup: |
  for p in players:
    for n in opening: move top(p.tray) to own_point(p, n)

steps:
  advance(origin, n): |
    let target = landing(origin, n)
    if target.owner = rival:
      move target to rival.bar
    move top(origin) to target
    set to_play = without(to_play, [n])

actions:
  move:
    about: Move a checker by one die, from the bar first, and to your tray once all are home.
    choose:
      origin: origins
      target: targets(origin)
    require:
      Play both dice if you can: not wastes_a_die(origin, die_for(origin, target))
      If only one die can be played, it must be the higher: not shirks(origin, die_for(origin, target))
    prompts: {origin: Move a checker, target: "Where to?"}
    says: |
      {player} moves from {origin} to {target}{if target.owner = rival then " and hits" else ""}.
    do: do advance(origin, die_for(origin, target))

turns: |
  # Each throws one die, and the higher plays both.
  roll cup
  repeat until all_different(cup.value): roll cup
  let opening_throw = yes
  take turns from (if cup[1].value > cup[2].value then P1 else P2):
    if not opening_throw: roll cup
    set opening_throw = no
    set to_play = if all_different(cup.value) then cup.value else cup.value + cup.value
    repeat until not any(to_play by playable(it)):
      ask player to move
    if any(to_play): pause "{player} cannot play the {unique(to_play)}."

scoring:
  game: if all_off(player) then 1 else 0
  gammon: if all_off(player) and rival.tray.empty then 1 else 0
  backgammon: |
    let stragglers = not rival.bar.empty or any(point where owner = rival and pips(it) <= 6)
    if all_off(player) and rival.tray.empty and stragglers then 1 else 0

end:
  borne off:
    when: all_off(player)
    winners: player

always:
  no point is shared: all(point by count(unique(pieces([it]).owner)) <= 1)

bots:
  estimate: |
    let race = 25 * count(player.bar) + sum(held by count(it) * (pips(it) + 2))
    3 * count(held where count(it) > 1) - 3 * count(held where count(it) = 1) - race

look:
  colours: {P1: white, P2: black}
  titles: {cup: dice, to_play: still to play}

variants:
  nackgammon:
    about: Four checkers start at the back, for a longer fight.
    define:
      opening: [24, 24, 23, 23, 13, 13, 13, 13, 8, 8, 8, 6, 6, 6, 6]
  hypergammon:
    about: Three checkers each, on the three farthest points.
    pieces: {checker: {count: 3}}
    define:
      opening: [24, 23, 22]

# P1 starts with seed 2.
tests:
  the higher die starts, and plays both: |
    expect waiting = [if cup[1].value > cup[2].value then P1 else P2]
    expect to_play = cup.value and all_different(to_play)
  two checkers hold a point, and a double is played twice:
    seed: 2
    do: |
      set to_play = [5, 3]
      refuse P1 "move point[24] point[19]"
      refuse P1 "move point[8] point[11]"
      play P1 "move point[24] point[21]"
      refuse P1 "move point[8] point[5]"
      rig [2, 2]
      play P1 "move point[21] point[16]"
      repeat 4 times: play P2 "move point[19] point[21]"
      expect waiting = [P1]
  a checker that is hit enters before any other moves:
    seed: 2
    do: |
      move top(point[1]) to point[5]
      set to_play = [1]
      rig [6, 2]
      play P1 "move point[6] point[5]"
      expect count(P2.bar) = 1
      refuse P2 "move point[12] point[14]"
      refuse P2 "move P2.bar point[6]"
      play P2 "move P2.bar point[2]"
      play P2 "move point[12] point[18]"
  a player who cannot enter loses the turn:
    seed: 2
    do: |
      move top(point[1]) to P2.bar
      set to_play = [1]
      rig [6, 6, 2, 1]
      play P1 "move point[6] point[5]"
      expect waiting = [P1] and to_play = [2, 1]
  both dice are played if they can be:
    seed: 2
    do: |
      for p in players: move pieces(point where owner = p) to p.tray
      deal 1 from P1.tray to [point[24], point[5]]
      deal 2 from P2.tray to [point[18]]
      set to_play = [6, 1]
      refuse P1 "move point[5] point[4]"
      play P1 "move point[24] point[23]"
      play P1 "move point[23] point[17]"
  the higher die is played if only one can be:
    seed: 2
    do: |
      for p in players: move pieces(point where owner = p) to p.tray
      move top(P1.tray) to point[24]
      deal 2 from P2.tray to [point[17]]
      set to_play = [1, 6]
      refuse P1 "move point[24] point[23]"
      play P1 "move point[24] point[18]"
      expect waiting = [P2]
  bearing off waits until all are home, and a high die takes the rearmost:
    seed: 2
    do: |
      for p in players: move pieces(point where owner = p) to p.tray
      deal 1 from P1.tray to [point[7], point[3], point[2]]
      move top(P2.tray) to point[24]
      set to_play = [3, 3, 3, 3]
      refuse P1 "move point[3] P1.tray"
      play P1 "move point[7] point[4]"
      play P1 "move point[3] P1.tray"
      refuse P1 "move point[2] P1.tray"
      play P1 "move point[4] point[1]"
      play P1 "move point[2] P1.tray"
      expect count(P1.tray) = 14
  a gammon counts double, and triple with a checker in the winner's home:
    seed: 2
    do: |
      move pieces(point where owner = P1) to P1.tray
      move top(P1.tray) to point[2]
      set to_play = [6, 5]
      play P1 "move point[2] P1.tray"
      expect winners = [P1] and score(P1) = 3 and score(P2) = 0
      move point[1] to point[7]
      expect score(P1) = 2
      move top(point[7]) to P2.tray
      expect score(P1) = 1
