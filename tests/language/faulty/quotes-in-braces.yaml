rulekit: 1
extends: sound.yaml
setup: |
  say "Go {if round = 0 then "left" else "right"}." #! syntax "left"
