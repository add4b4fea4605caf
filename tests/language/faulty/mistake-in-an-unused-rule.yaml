rulekit: 1
extends: sound.yaml
define:
  spare(p): count(p.hand) + rund  #! unknown-name rund
actions:
  rest: {do: shuffle dek}  #! unknown-name dek
