rulekit: 1
extends: sound.yaml
setup: |
  say “Welcome”  #! syntax “
  say 'Welcome'  #! syntax '
  say "Welcome  #! syntax "
  say Welcome  #! syntax Welcome
