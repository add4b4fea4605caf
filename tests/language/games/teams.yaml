rulekit: 1
name: Teams
players: 4-5

teams: {us: [P1, P3], them: [P2, P4]}
zones:
  deck: {}
  tricks: {per_team: true}
pieces:
  card: {every: {value: 1..4}, start: deck}
variables:
  per_team: {points: 0}
  per_player: {own: 0, side: {holds: [left, right], start: left}}
actions:
  finish: {do: end game}
  oust:
    choose: {victim: others(player)}
    do: eliminate victim
turns: |
  repeat: ask P1 to finish or oust
scoring:
  points: player.points + player.own

tests:
  a team is its players: |
    expect us = [P1, P3] and team_of(P4) = them and team_of(none) = []
  partners share what is per team: |
    add 5 to P3.points
    move top(deck) to P1.tricks
    expect P1.points = 5 and P2.points = 0 and P3.tricks = P1.tricks and count(P3.tricks) = 1
  a list of players counts each team once: |
    add 2 to players.points
    deal 1 from deck to players.tricks
    expect players.points = [2, 2] and sum(us.points) = 2 and count(deck) = 2
  a player in no team is alone:
    players: 5
    do: |
      add 1 to P5.points
      play P1 "finish"
      expect team_of(P5) = [P5] and players.points = [0, 0, 1] and winners = [P5]
  whole teams win, with those who are out: |
    set P2.own = 1
    play P1 "oust P4"
    play P1 "finish"
    expect winners = them

variants:
  by_a_rule:
    teams: {us: seats where side = left, them: seats where side = right}
    zones: {tricks: null}
    variables: {per_team: null}
    scoring: {points: player.own}
    tests:
      a team may go by a rule: |
        set [P2, P3].side = right
        set P3.own = 1
        expect us = [P1, P4] and team_of(P2) = [P2, P3]
        play P1 "finish"
        expect winners = [P2, P3]
