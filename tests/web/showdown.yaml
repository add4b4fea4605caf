rulekit: 1
name: Showdown
about: Each seals a card, and the lower one costs a point.
players: 2

options:
  rounds: {default: 3, from: 1..11, help: How many cards each plays}

zones:
  hand: {per_player: true, seen_by: owner}
  front: {per_player: true}
  gone: {}
pieces:
  card: {per_player: true, every: {value: 1..12}, start: hand}
variables:
  per_player:
    slips: 0

actions:
  stake:
    says: "{player} stakes {card}."
    prompts: {card: Which card will you stake?}
    choose:
      card: player.hand
    require:
      The twelve is only for show: card.value < 12
    do: move card to player.front

turns: |
  repeat rounds times:
    ask players together to stake
    for p in players:
      say "{p} has {top(p.front).value}."
    let loser = first(best(players by -top(front).value))
    add 1 to loser.slips
    pause "{loser} has the lower card, or an equal one and the earlier seat, and so must take a slip, which is a long way to say that it costs a point."
    move players.front to gone

scoring:
  slips: -player.slips

end:
  all played: {}

look:
  titles: {front: At stake}
  scores: open

variants:
  long:
    about: Eleven rounds.
    options: {rounds: 11}
