rulekit: 1
extends: sound.yaml
triggers:
  again: {after: lay, do: ask player to lay}  #! cycle lay
