rulekit: 1
name: Snatch
players: 2

zones:
  table: {seen_by: nobody, layout: spread}
  deck: {seen_by: nobody}
  won: {per_player: true}
pieces:
  card: {every: {value: 1..6}, start: deck}

setup: deal 3 from deck to table

actions:
  snatch:
    choose: {card: table}
    do: |
      move card to player.won
      move top(deck) to table

turns: ask players in a race to snatch

scoring:
  cards: count(player.won)
