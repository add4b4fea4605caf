rulekit: 1
extends: sound.yaml
define:
  attack: defence + 1
  defence: attack - 1  #! cycle attack
setup: set round = attack + defence
