rulekit: 1
name: Mistakes everywhere
players: 2-3
variables:
  total: 0
actions:
  pick:
    choose:
      n: 0..3
    do: |
      add m to total  # expect unknown-name
turns: |
  repeat 8 times:
    ask P1 to pick
variants:
  doubled:
    scoring:
      twice: 2 * totl  # expect unknown-name
tests:
  starts low: expect ttal = 0  # expect unknown-name
