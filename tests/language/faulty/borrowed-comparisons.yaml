rulekit: 1
extends: sound.yaml
setup: |
  if round == 1: shuffle deck  #! syntax ==
  if round <> 1: shuffle deck  #! syntax <>
  if round => 1: shuffle deck  #! syntax =>
  if deck is empty: shuffle deck  #! syntax is
  if 1 < round < 3: shuffle deck  #! syntax < 3
  if round > 1 && round < 3: shuffle deck  #! syntax &&
  if !deck.empty: shuffle deck  #! syntax !
