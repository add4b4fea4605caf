rulekit: 1
name: Open
players: 2
zones:
  deck: {}  #~ open-secret deck
  market: {seen_by: everyone}
  hand: {per_player: true}  #~ open-secret hand
pieces:
  card: {every: {value: 1..8}, start: deck}
setup: |
  shuffle [deck, market]
  deal 2 from deck to players.hand
actions:
  lay: {choose: {card: player.hand where value > 0}, do: move card to market}
turns: ask players together to lay
