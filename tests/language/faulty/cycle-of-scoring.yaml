rulekit: 1
extends: sound.yaml
scoring:
  double: score(player)  #! cycle score
