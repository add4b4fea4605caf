# A die decides between the first two seats and the other three. The pair wins on so many sides.
rulekit: 1
name: Tug
players: 5
options: {pair_wins_on: 5}
zones: {cup: {}}
pieces:
  die: {sides: 10, start: cup}
actions: {pull: {}, heave: {}}
define:
  is_lucky: top(cup).value <= pair_wins_on
turns: |
  ask P1 to pull or heave
  roll cup
end:
  fall:
    winners: if is_lucky then [P1, P2] else [P3, P4, P5]
variants:
  named:
    teams: {pair: [P1, P2], trio: [P3, P4, P5]}
  together:
    end:
      fall: {winners: "if is_lucky then players else []"}
