# Each player takes wares from a stall of their own, and then rolls for luck.
# The Crown is strong, Pearl and Opal are twins, nobody can take the Relic, and the Ribbon, which
# scores nothing, is only for whoever has already won.
rulekit: 1
name: Stall
players: 2-4
options: {crown: 6, gem: 2, picks: 1}
zones:
  shelf: {}
  stall: {per_player: true}
  bag: {per_player: true}
  cup: {per_player: true}
pieces:
  ware:
    list: [{name: Crown}, {name: Pearl}, {name: Opal}, {name: Relic}]
    per_player: true
    start: stall
  prize: {list: [{name: Ribbon, count: 4}], start: shelf}
  die: {sides: 10, per_player: true, start: cup}
define:
  value_of(w): if w.name = Crown then crown else if w.name in [Pearl, Opal] then gem else 0
  twist(w): if w.name = Crown then 3 else if w.name = Pearl then 6 else 0
actions:
  take:
    choose:
      ware: player.stall where name != Relic
    do: move ware to player.bag
  boast:
    choose:
      ware: shelf
    do: move ware to player.bag
  rest: {}
turns: |
  for p in players:
    repeat picks times: ask p to take
  roll players.cup
  for p in best(players by score(it)): ask p to boast or rest
scoring:
  wares: sum(player.bag by value_of(it))
  luck: top(player.cup).value
variants:
  fickle:
    about: What is taken changes the luck, though not for better or worse.
    scoring:
      luck: (top(player.cup).value + sum(player.bag by twist(it))) mod 10
