rulekit: 1
extends: sound.yaml
pieces:
  card:
    label: {value}{suit}  #! yaml-trap {value}
