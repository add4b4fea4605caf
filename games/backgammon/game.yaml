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
    do: do advance(origin, die_for(origin, target))

turns: |
  # Each throws one die, and the higher plays both.
  roll cup
  repeat until all_different(cup.value): roll cup
  take turns from (if cup[1].value > cup[2].value then P1 else P2):
    set to_play = if all_different(cup.value) then cup.value else cup.value + cup.value
    repeat until not any(to_play by playable(it)):
      ask player to move
    if any(to_play): say "{player} cannot play {to_play}."
    roll cup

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
