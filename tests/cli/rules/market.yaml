rulekit: 1
name: Market
players: 2
zones:
  stalls: {per_player: true, count: 3}
  heap: {}
  deck: {seen_by: nobody}
boards:
  road: {track: 1..24}
pieces:
  bean: {count: 12, start: heap}
  cart: {per_player: true, start: heap}
  ticket: {every: {number: 1..20}, start: heap}
  crate: {every: {goods: [tea, silk], worth: 1..8}, back: [goods], start: deck}
variables:
  open: yes
  per_player: {debt: -3}
setup: |
  for p in players:
    deal 2 from heap where type = bean to p.stalls
  move heap where type = cart to road[23]
actions:
  wait: {}
turns: |
  take turns:
    ask player to wait
end:
  closed: {when: not open}
look:
  symbols: {tea: 茶}
