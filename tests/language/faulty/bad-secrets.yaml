rulekit: 1
extends: sound.yaml
variables:
  plan: {holds: yes/no, seen_by: owner}  #! bad-value owner
  per_player:
    bid: {start: 0, seen_by: owner}  #! missing-key bid
    kept: {holds: piece, seen_by: owner}  #! bad-value owner
    mood: {holds: [calm, cross], from: 1..2}  #! bad-value 1..2
actions:
  plot:
    seen_by: owner
    do: |
      ask player to lay  #! cannot-ask ask
      end turn  #! misplaced-statement end
triggers:
  gossip: {after: plot, do: add 1 to round}  #! telling-move gossip
setup: |
  show deck by place = deck to P1  #! bad-hint place
  show deck by round to P1  #! bad-hint round
  take turns: ask player to plot or lay  #! telling-move plot
