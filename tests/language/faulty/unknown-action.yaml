rulekit: 1
extends: sound.yaml
turns: |
  take turns:
    ask player to ley  #! unknown-action ley
triggers:
  bonus: {after: play, do: add 1 round}  #! unknown-action play #! syntax round
