rulekit: 1  #! missing-key rulekit
name: Idle
players: 2
