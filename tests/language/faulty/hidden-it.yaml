rulekit: 1
extends: sound.yaml
variables: {per_player: {vote: {holds: player}}}
actions:
  lay:
    choose: {card: player.hand, n: 1..3}
    do: move player.hand[n] to table  #~ unordered-hand player
scoring:
  votes: count(best(players by count(players where vote = it)))  #~ hidden-it it)
  higher: count(table where it in table and any(table where value > it.value))  #~ hidden-it it.value
  sound: count(players where any(others(it) where gold > 1 and it != player))
