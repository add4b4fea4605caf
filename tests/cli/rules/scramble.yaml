rulekit: 1
name: Scramble
players: 2
zones:
  table: {seen_by: nobody, layout: spread}
  loot: {per_player: true, seen_by: nobody}
pieces:
  coin: {every: {worth: 1..3}, start: table}
setup: shuffle table
actions:
  grab:
    choose:
      coin: table
    require:
      One coin each: count(player.loot) = 0
    do: move coin to player.loot
  wait: {}
turns: ask players in a race to grab or wait
scoring:
  coins: sum(player.loot.worth)
end:
  all served:
    when: all(players by any(it.loot))
