# Games whose every line of play can be enumerated, with all the words that an author can add.
rulekit: 1
name: Worded
players: 2
zones:
  deck: {seen_by: nobody}
  pile: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  down: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {value: 1..3}, start: deck}
variables:
  per_player:
    plan: {start: 0, from: 0..2, seen_by: owner}
setup: |
  shuffle deck
  deal 1 from deck to players.hand
actions:
  wait: {}
  draw:
    says: "{player} draws {top(deck)} to {player.hand}."
    do: move top(deck) to player.hand
  use:
    choose: {card: player.hand}
    says: "{player} uses {card}."
    do: move card to player.down
  steal:
    choose: {card: left_of(player).hand, price: 1..2}
    prompts: {price: "What for {card}, a {card.value}, with {sum(player.hand.value)}?"}
    says: "{player} steals a {card.value}."
    do: move card to player.hand
  plot:
    seen_by: owner
    choose: {n: 1..2}
    prompts: {n: "And after {player.plan}?"}
    says: "{player} plans {n}."
    do: |
      set player.plan = n
      pause "Hush."
scoring:
  shown: sum(table.value) + count(player.hand)
  held: sum(player.hand.value)
  planned: player.plan
look: {scores: open}
turns: ask P1 to wait

variants:
  lost-in-a-shuffle:
    actions:
      use:
        do: |
          move card to deck
          shuffle deck
          reveal top(deck)
          pause "Up comes {top(deck)}."
          shuffle deck
    turns: |
      ask P1 to use
      ask P2 to wait

  turned-among-others:
    actions:
      use: {do: "reveal player.hand\nhide player.hand"}
    turns: |
      ask P1 to draw
      ask P1 to use
      ask P2 to steal

  sealed-and-turned:
    turns: |
      ask P1 to draw
      ask players together to use
      pause "Both lie there: {pieces(players.down)}."
      move players.down to table
      move table to pile
      ask P2 to wait

  cleared-by-a-secret:
    turns: |
      ask P1 to plot
      ask P2 to use
      move P2.down to table
      if P1.plan = 1: shuffle deck
      move table to P1.hand
      ask P1 to use

  forced-or-not:
    actions:
      use: {require: {Too high: card.value < 3}}
    turns: |
      ask P1 to draw or wait
      ask P1 to use otherwise wait
      ask P2 to use if able
