rulekit: 1
name: Regions
about: Every way to ask about a region that a pass may shorten, with the answers kept in `log`.
players: 2
boards:
  field: {grid: 5x4}
  isle: {hexes: 2, with: edges}
zones: {bowl: {per_player: true}}
pieces:
  stone: {per_player: true, every: {size: [1, 2]}, count: 20, start: bowl}
variables:
  turn: 0
  log: {holds: list of number}
  per_piece: {age: 0}
  per_player: {seen: {holds: list of number}}
define:
  group(s): reach([s] by neighbours(it) where owner = s.owner)
  # It begins at cells that fail its test.
  wider(s): reach([s, field.c2] by neighbours(it) where owner = player)
  uphill(s): reach([s] by neighbours(it) as other where count(other) >= count(it))
  rim(s): neighbours(group(s))
  sight(s): flatten(rays(s))
  answers(s): |
    [any(rim(s) where empty), all(rim(s) by owner = player), count(rim(s) where empty) = 0,
      count(rim(s)) > 0, count(rim(s) where not empty) < 1, count(rim(s) where empty) = 1,
      player in rim(s).owner, field.c2 in neighbours(wider(s)), s in neighbours(wider(s)),
      any(neighbours(wider(s)) where empty), any(neighbours(uphill(s)) where not empty),
      any(unique(rim(s).row) where it = 1), any(rim(s) as n by any(rim(n) where count(it) > 1)),
      any(group(top(s).place otherwise s) by count(group(top(it).place otherwise it)) > 2),
      2 in flatten(each(group(s) by pieces(neighbours(it) where not empty))).size,
      top(field.a1).place in sight(s), first(field where empty) in [s]]
  code(s): |
    let found = answers(s)
    sum(1..17 where found[it] by 2 ^ it)
  prints: [fingerprint(field), fingerprint(isle), fingerprint(field where row < 3)]
steps:
  clear(s): |
    set pieces(field where row = 1).age = turn
    move group(s) to player.bowl
actions:
  put:
    choose: {site: field + isle + edges(isle), size: [1, 2]}
    require:
      Not again: afterwards(fingerprint(field, isle) not in player.seen)
    do: move top(player.bowl as stone where stone.size = size) to site
  slide:
    choose:
      origin: field where not empty
      target: sight(origin) where all(between(origin, it) by empty)
    do: move first(origin) to target
  churn:
    choose: {site: field where not empty}
    do: |
      rotate [site, field.a1, field.b2]
      shuffle site
      set pieces(field where column = 2).age = turn
      # More changes than there are places, with no fingerprint in between.
      repeat (if site.row = 1 then 40 else 0) times: rotate [field.a1, field.e4]
turns: |
  take turns until turn = 40:
    add 1 to turn
    add fingerprint(field, isle) to player.seen
    set log = prints + each(field by code(it))
    set log = log + [supposing(clear(field.b2), fingerprint(field))] + prints
    for area in regions(reversed(field where empty) + isle + edges(isle) + [field.a1, P1.bowl]):
      add fingerprint(each(area by position(it, field + isle + edges(isle)))) to log
    set log = log + (log where it = turn)
    if any(rim(field.c2) where empty): say "There is room."
    ask player to put or slide or churn
scoring: {log: sum(log by it mod 1000)}
