rulekit: 1
name: Words
players: 2
zones:
  deck: {seen_by: nobody}
  hand: {per_player: true, seen_by: owner}
  table: {}
pieces:
  card: {every: {value: [1..6]}, start: deck}
variables:
  per_player:
    plan: {start: 0, from: 0..3, seen_by: owner}
define:
  strength(p): sum(p.hand.value)
actions:
  swap:
    choose: {card: player.hand, other: table}
    prompts:
      card: "Which goes for {other}?" #! unknown-name other}
      other: "What for {card}, with {strength(player)} and plan {player.plan}?"
      othr: For what? #! unknown-name othr
    says: "{player} swaps {card.value} for {otter}." #! unknown-name otter
  boast:
    choose: {rival: others(player)}
    says: "{player} has {strength(player)} in {count(player.hand)} cards." #! telling-words strength
  plot:
    says: "{player} plans {player.plan}, with {sum(table.value)} down." #! telling-words player.plan
  pass:
    prompts: {card: Which?} #! unknown-name card
    says: "{player passes." #! syntax {player
  wait:
    says: "{} waits for {1 +}." #! syntax {} #! syntax +}
turns: |
  ask P1 to swap or boast or plot or pass or wait
  pause 3 #! syntax 3
  pause "The top is {top(dek)}." #! unknown-name dek
