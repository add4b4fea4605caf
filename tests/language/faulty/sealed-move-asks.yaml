rulekit: 1
extends: sound.yaml
actions:
  pass: {}
triggers:
  reply: {after: lay, do: ask player to pass}  #! cannot-ask ask
turns: ask players together to lay
