"""A secret that decides who is asked gets advice, and ordinary asks get none."""

import pytest
from engine.matches import small

from rulekit.analysis.validation import validate_game

GAME = """\
    teams:
      wolves: seats where top(it.identity).evil
      village: seats where not top(it.identity).evil
    zones:
      box: {seen_by: nobody}
      identity: {per_player: true, seen_by: owner}
      table: {}
    pieces:
      card: {list: [{evil: yes}, {evil: no, count: 2}], start: box}
    variables:
      per_player:
        awake: {start: yes, seen_by: owner}
    setup: deal 1 from box to players.identity
    actions:
      howl: {}
      lead: {choose: {card: player.identity}, do: move card to table}
    turns: |
      RULES
    """


def advised(folder, rules):
    small(folder, GAME.replace("RULES", rules.replace("; ", "\n      ")), players=3)
    findings = validate_game(folder / "game.yaml", playouts=0)
    return [(f.severity, f.message.split()[-1]) for f in findings if f.code == "telling-ask"]


@pytest.mark.parametrize(
    ("rules", "secret"),
    [
        ("ask wolves together to howl", "identity"),
        ("let pack = players where any(identity where evil); ask first(pack) to howl", "identity"),
        ("for wolf in wolves: ask wolf to howl", "identity"),
        ("ask players where awake together to howl", "awake"),
        ("ask P2 for shield from P2.identity where evil", "identity"),
    ],
)
def test_a_secret_that_decides_who_is_asked_is_named(tmp_path, rules, secret):
    assert advised(tmp_path, rules) == [("advice", secret)]


@pytest.mark.parametrize(
    "rules",
    [
        "ask players together to howl",
        "ask players where any(identity) together to howl",
        "ask first(wolves) to lead",
        "reveal pieces(players.identity); ask wolves together to howl",
        "reveal players.awake; ask players where awake together to howl",
        "ask players where any(table where evil) together to howl",
        "ask P2 for shield from P2.identity",
        "ask P2 for shield from P2.identity where evil if willing",
        "take turns: ask player for shield from player.identity where evil",
    ],
)
def test_an_ask_that_tells_nothing_new_is_left_alone(tmp_path, rules):
    assert advised(tmp_path, rules) == []
