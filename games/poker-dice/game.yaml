rulekit: 1
name: Poker Dice
about: |
  Roll five dice, then roll any of them again, up to three rolls in all. The best poker hand wins
  the round: five of a kind, four of a kind, full house, straight, three of a kind, two pairs, pair.
players: 2-6
plugins: [poker-dice]

options:
  rolls: {default: 3, from: 2..5, help: The most rolls in a turn}
  rounds: {default: 1, from: 1..10, help: Rounds to play. The opening passes to the left}

zones:
  cup: {per_player: true, seen_by: nobody}
  tray: {per_player: true}
pieces:
  die: {per_player: true, count: 5, sides: [9, 10, J, Q, K, A], start: cup}
variables:
  rolls_left: 0
  opener: {holds: player, start: P1}
  per_player:
    rounds_won: 0

actions:
  reroll:
    about: Roll some of your dice again.
    choose:
      dice: 1..5 of player.tray
    prompts: {dice: "Which dice do you roll again?"}
    says: "{player} rolls {dice} again."
    do: |
      roll dice
      subtract 1 from rolls_left
  stand:
    about: Keep your hand as it is.
    says: "{player} stands."
    do: set rolls_left = 0

turns: |
  repeat rounds times:
    for p in players:
      move p.tray to p.cup
    for p in [opener] + others(opener):
      move p.cup to p.tray
      roll p.tray
      set rolls_left = rolls - 1
      repeat until rolls_left = 0:
        ask p to reroll or stand
      say "{p} has {poker_hand(p.tray)}."
    let front_runners = best(players by poker_strength(tray))
    add 1 to front_runners.rounds_won
    set opener = left_of(opener)
    let best_hand = poker_hand(first(front_runners).tray)
    if count(front_runners) > 1:
      pause "{front_runners} share the round, each with {best_hand}."
    else if any(others(first(front_runners)) by poker_hand(tray) = best_hand):
      pause "{front_runners} wins the round with {best_hand}. The higher dice decide between equal hands."
    else:
      pause "{front_runners} wins the round with {best_hand}."

scoring:
  rounds won: player.rounds_won

end:
  last round played: {}

bots:
  estimate: 1000000 * player.rounds_won + poker_strength(player.tray)

look:
  titles: {tray: dice, reroll: roll again}
  hide: [cup, opener]

tests:
  only the chosen dice are rolled again: |
    set P1.tray.value = 9
    rig [A, A]
    play P1 "reroll 9 9"
    expect poker_hand(P1.tray) = "a full house"
  a turn has three rolls at most: |
    play P1 "reroll {top(P1.tray)}"
    expect waiting = [P1]
    play P1 "reroll {top(P1.tray)}"
    expect waiting = [P2]
  a full house beats a straight: |
    set P1.tray.value = 9
    rig [10, 10, 10, J, Q, K, A]
    play P1 "reroll 9 9"
    play P1 "stand"
    expect poker_hand(P2.tray) = "a straight"
    play P2 "stand"
    expect winners = [P1]
  the odd die breaks a tie: |
    set P1.tray.value = K
    rig [9, K, K, K, K, 10]
    play P1 "reroll K"
    play P1 "stand"
    play P2 "stand"
    expect winners = [P2]
  equal hands share the round: |
    set P1.tray.value = Q
    rig [Q, Q, Q, Q, Q]
    play P1 "stand"
    play P2 "stand"
    expect winners = [P1, P2]
