rulekit: 1
extends: sound.yaml
zones:
  table: {seen_by: owner}  #? no-effect owner
