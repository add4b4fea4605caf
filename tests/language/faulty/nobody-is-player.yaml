rulekit: 1
extends: sound.yaml
setup: shuffle player.hand  #! no-player player
