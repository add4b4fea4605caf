rulekit: 1
name: Faulty variant
players: 2
define:
  parts: 2
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add n / parts to total  # expect division-by-zero
turns: |
  repeat 8 times:
    ask P1 to pick
variants:
  "it's odd":
    define: {parts: 0}
  fine:
    define: {parts: 3}
