"""A finding says what stands in the way, and not only that the game is stuck."""

BASE = """\
rulekit: 1
name: Stuck
players: 2
variables:
  per_player:
    coins: 0
"""


def test_no_legal_move_names_each_empty_choice_and_refusing_requirement(write, findings):
    rules = """\
actions:
  rob:
    choose:
      victim: players where coins > 0
  buy:
    choose:
      price: 1..3
    require:
      You cannot pay: price <= player.coins
turns: ask P1 to rob or buy
"""
    [found] = findings(write(BASE + rules, "game.yaml"), "--playouts", "1")
    assert found["code"] == "no-legal-move"
    assert found["help"].splitlines()[:2] == [
        "P1 cannot rob: there is nothing to choose for victim.",
        'P1 cannot buy: "You cannot pay".',
    ]


def test_a_game_that_goes_round_in_circles_names_the_requirement(write, findings):
    rules = """\
actions:
  wait:
  win:
    require:
      You have no coin: player.coins > 0
    do: end game
turns: |
  take turns:
    ask player to wait
    ask player to win if able
"""
    [found] = findings(write(BASE + rules, "game.yaml"), "--playouts", "1")
    assert found["code"] == "never-ends"
    assert 'P1 cannot win: "You have no coin".' in found["help"]


def test_a_test_that_expects_winners_too_early_is_told_so(write, findings):
    rules = """\
actions:
  give:
    do: add 1 to left_of(player).coins
turns: |
  take turns:
    ask player to give
end:
  rich: {when: player.coins > 0, winners: player}
tests:
  a gift wins: |
    play P1 "give"
    expect winners = [P2]
"""
    [found] = findings(write(BASE + rules, "game.yaml"), "--playouts", "0")
    assert "The game is not over" in found["help"]
