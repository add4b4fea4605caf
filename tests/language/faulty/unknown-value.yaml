rulekit: 1
extends: sound.yaml
actions:
  lay:
    choose:
      card: player.hand where suit = harts  #! unknown-name harts
    require:
      No spades: card.suit not in [clubs, spades]  #! unknown-name spades
      No stars: '"stars" != card.suit'  #! unknown-name "stars"
