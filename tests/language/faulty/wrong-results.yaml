rulekit: 1
extends: sound.yaml
scoring:
  cards: player.hand  #! wrong-type player
end:
  done:
    when: round  #! wrong-type round
    winners: max(players by gold)  #! wrong-type max
