rulekit: 1
extends: sound.yaml
teams: {rich: seats where gold > 2, poor: 3, odd: seats - odd}  #! wrong-type 3 #! cycle odd}
zones:
  tricks: {per_team: true}  #! no-team per_team
  hand: {seen_by: team}  #! no-team team
variables:
  per_team: {points: 0}  #! no-team points
