rulekit: 1
extends: sound.yaml
variables:
  leader: none  #! missing-key leader
  phase: bidding  #! unknown-name bidding
  trump: {holds: siut}  #! unknown-name siut
  mood: {holds: [calm, wild], start: clam}  #! unknown-name clam
setup: |
  set leader = P1
  set phase = playing
  set trump = hearts
