rulekit: 1
extends: nowhere.yaml  #! missing-file nowhere
