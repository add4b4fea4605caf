rulekit: 1
name: Errands
players: 2
teams: {early: [P1], late: [P2]}
boards:
  mat: {grid: 3x3, per_player: true}
zones:
  box: {}
  shop: {each: name}
  hand: {per_player: true, seen_by: owner}
pieces:
  card:
    list:
      - {name: Rope, cost: 2, text: "Ties <img src=x id=planted> up.", count: 4}
      - {name: Torch, cost: 3, text: Lights the way., count: 1}
    holds: {text: text}
    label: "{name}"
    start: box
variables:
  per_team: {purse: 0}
  per_cell: {dug: no}
setup: |
  for c in every(card): move c to shop[c.name]
actions:
  dig:
    choose:
      squares: placements("XX/X.", player.mat where row < 3)
    do: set squares.dug = yes
  poke:
    choose:
      square: player.mat
    do: set square.dug = yes
  bid:
    choose:
      amount: (1..100) where it mod 2 = 0
    do: set player.purse = amount
  browse:
    do: |
      for p in players:
        ask p for buy from pieces(shop) if willing "Anything for {p}?"
        if buy: move buy to p.hand
turns: |
  repeat 2 times: ask P1 to dig or poke or bid or browse
scoring:
  purse: player.purse
