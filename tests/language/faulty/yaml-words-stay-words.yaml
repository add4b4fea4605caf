rulekit: 1
extends: sound.yaml
pieces:
  switch: {every: {state: [on, off, 010, 1:30]}, start: table}
setup: move table where state = of to deck  #! unknown-name of
