rulekit: 1
extends: sound.yaml
setup: set round = count([[[[round]]]])  #! too-complex [[[[
