rulekit: 1
name: Unused names
players: 2-3
options:
  spare: 3  # expect unused
define:
  for_a_variant: 2
  for_a_test: 0
  for_nobody: 1  # expect unused
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n to total
turns: |
  repeat 8 times:
    ask P1 to pick
look:
  symbols:
    total: "+"
    bonus: "*"
    nothing: "-"  # expect unused
variants:
  richer:
    variables: {bonus: 1}
    scoring: {extra: bonus}
    define:
      idle_here: 3  # expect unused
  scored:
    scoring: {all: for_a_variant}
tests:
  starts low: expect total = for_a_test
