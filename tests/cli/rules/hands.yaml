rulekit: 1
name: Hands
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  laid: {per_player: true}
pieces:
  card:
    every:
      beast: [ant, bee, cat, dog, eel, fox, gnu, hen, owl, pig, ram, yak, elk, emu, bat, cod]
    start: deck
setup: |
  shuffle deck
  deal 8 from deck to players.hand
actions:
  lay:
    choose:
      cards: 1..3 of player.hand
    do: move cards to player.laid
  save: {}
turns: |
  repeat 2 times:
    ask players together to lay or save
scoring:
  cards: count(player.laid)
end:
  two rounds: {}
