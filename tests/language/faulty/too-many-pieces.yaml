rulekit: 1
extends: sound.yaml
pieces:
  card: {count: 5000}  #! too-large 5000
