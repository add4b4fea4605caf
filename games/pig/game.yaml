rulekit: 1
name: Pig
about: |
  Roll the die as often as you dare, and hold to bank what you have rolled. A 1 loses it all and
  ends your turn. The first to bank 100 wins.
players: 2-6

options:
  goal: {default: 100, from: 10..200, help: The points that win}
  faces: {default: 6, from: 2..20, help: The sides of the die}

zones:
  table: {}
pieces:
  die: {sides: faces, start: table}
variables:
  per_player:
    banked: 0
    at_stake: 0

actions:
  roll:
    about: Roll the die, and risk what is at stake.
    says: "{player} rolls."
    require:
      You have enough to win, so hold: player.banked + player.at_stake < goal
    do: |
      roll table
      if top(table).value = 1:
        say "A 1! {player} banks nothing, and passes the die."
        set player.at_stake = 0
        end turn
      add top(table).value to player.at_stake
  hold:
    about: Bank what is at stake, and pass the die.
    says: "{player} banks {player.at_stake}, and now has {player.banked + player.at_stake}."
    do: |
      add player.at_stake to player.banked
      set player.at_stake = 0
      end turn

turns: |
  take turns:
    repeat:
      ask player to roll or hold

scoring:
  banked: player.banked

end:
  goal reached:
    when: player.banked >= goal

bots:
  estimate: player.banked + player.at_stake

look:
  titles: {table: last roll}

tests:
  holding banks the rolls: |
    rig [3, 4]
    play P1 "roll"
    play P1 "roll"
    play P1 "hold"
    expect P1.banked = 7 and P1.at_stake = 0
    expect waiting = [P2]
  a 1 loses what is at stake but not what is banked: |
    set P1.banked = 20
    rig [6, 1]
    play P1 "roll"
    play P1 "roll"
    expect P1.banked = 20 and P1.at_stake = 0
    expect waiting = [P2]
  only banked points win: |
    set P1.banked = 95
    rig [5]
    play P1 "roll"
    expect not over
    refuse P1 "roll"
    play P1 "hold"
    expect winners = [P1]
