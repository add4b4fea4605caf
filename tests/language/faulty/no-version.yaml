name: Nameless  #! format-version name
players: 2
turns: end game
