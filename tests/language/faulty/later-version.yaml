rulekit: 2  #! format-version 2
name: Future
players: 2
