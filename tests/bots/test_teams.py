"""A bot plays for its team, and a game without rivals for its score."""

import pytest
from bots.sparring import first_moves

import rulekit

FEEDING = """
rulekit: 1
name: Feeding
players: 4
teams: TEAMS
variables:
  per_player: {coins: 0}
actions:
  keep:
    do: add 1 to player.coins
  give:
    choose: {friend: players where it != player}
    do: add 5 to friend.coins
  wait:
    do: add 0 to player.coins
turns: |
  ask P1 to keep or give
  repeat WAITS times: ask P2 to wait
scoring:
  coins: player.coins
  head start: if player = P2 then 2 else 0
"""
BOTS = ["greedy", "mcts:iterations=100"]
FIXED = "{us: [P1, P3], them: [P2, P4]}"
BY_RULE = "{us: seats where it = P1 or it = P3 or it.coins < 0, them: [P2, P4]}"


@pytest.fixture(params=["python", "native"])
def feeding(request, tmp_path, monkeypatch):
    monkeypatch.setenv("RULEKIT_RUNNER", request.param)

    def load(teams, waits=0, more=""):
        text = FEEDING.replace("TEAMS", teams).replace("WAITS", str(waits))
        (tmp_path / "game.yaml").write_text(text + more)
        return rulekit.load(tmp_path)

    return load


def choices(game, spec):
    return set(first_moves(game, spec, 3))


@pytest.mark.parametrize(("teams", "waits"), [(FIXED, 0), (FIXED, 300), (BY_RULE, 2)])
def test_it_feeds_its_partner(feeding, teams, waits):
    game = feeding(teams, waits)
    assert [choices(game, spec) for spec in ("greedy", "mcts:iterations=40")] == [{"give P3"}] * 2


def test_a_large_team_s_win_is_worth_as_much_as_a_lone_one(feeding):
    # Keeping shares the win with P4 alone, and giving to P2 wins it for three.
    winners = "if P1.coins > 0 then [P1, P4] else if P2.coins > 0 then us else [P4]"
    game = feeding("{us: [P1, P2, P3]}", more=f'end:\n  done: {{winners: "{winners}"}}\n')
    assert [choices(game, spec) for spec in BOTS] == [{"give P2"}] * 2


@pytest.mark.parametrize("waits", [0, 300])
def test_one_team_of_all_plays_for_its_score(feeding, waits):
    game = feeding("{all_of_us: [P1, P2, P3, P4]}", waits, "  bonus: P4.coins\n")
    assert [choices(game, spec) for spec in ("greedy", "mcts:iterations=40")] == [{"give P4"}] * 2


def test_one_team_of_all_puts_its_win_before_its_score(feeding):
    ending = 'end:\n  done: {winners: "seats where P1.coins > 0"}\n'
    game = feeding("{all_of_us: [P1, P2, P3, P4]}", more=ending)
    assert [choices(game, spec) for spec in BOTS] == [{"keep"}] * 2
