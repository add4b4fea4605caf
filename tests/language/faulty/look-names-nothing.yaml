rulekit: 1
extends: sound.yaml
look:
  colours: {harts: red, clubs: black, P2: blue}  #? unused harts
  symbols: {card: C, crown: K}  #? unused crown
  pips: {card: suit}  #? unused suit
