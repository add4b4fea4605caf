rulekit: 1
extends: sound.yaml
define:
  attack: defence + 1  #! cycle attack
  defence: attack - 1
  mixed(n): if n = 0 then 1 else [mixed(n - 1)]  #! wrong-type [mixed
setup: set round = attack + defence + mixed(2)
