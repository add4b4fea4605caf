# Digging finds the Gold, which is worth more than the Copper that lies in the open.
# Whoever may not take the Gold had better not dig, but must look a move ahead to know.
rulekit: 1
name: Detour
players: 2
zones:
  ground: {per_player: true}
  bag: {per_player: true}
pieces:
  find:
    list: [{name: Gold, value: 3}, {name: Copper, value: 2}, {name: "Mud, wet", value: 0}]
    label: "{name}"
    per_player: true
    start: ground
actions:
  dig:
    do: |
      ask player for lift from player.ground where name != Copper
      move lift to player.bag
  stroll:
    do: move player.ground where name = Copper to player.bag
turns: |
  for p in players: ask p to dig or stroll
scoring:
  finds: sum(player.bag.value)
variants:
  bulk:
    actions:
      dig:
        choose: {load: 2 of player.ground}
        do: move load to player.bag
  last-resort:
    turns: |
      for p in players: ask p to dig otherwise stroll
