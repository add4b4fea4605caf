"""Rules that only decide what is said run in a watched game, and in no playout."""

from textwrap import indent

import pytest

import rulekit

GAME = """\
rulekit: 1
name: Remarks
players: 2
variables: {zero: 0, total: 0}
steps:
  comment(n): |
    let twice = 2 * n
    if twice / zero > 1: say "big"
  tally(n): |
    add n to total
    say "now {total}"
  chatter: |
    for a in 1..400:
      for b in 1..400:
        if a + b > zero: say "{sum(1..a + b)}"
actions:
  go:
    do: |
<rules>
turns: ask P1 to go
scoring: {total: total}
"""


@pytest.fixture
def game_doing(tmp_path):
    def game(rules):
        (tmp_path / "game.yaml").write_text(GAME.replace("<rules>", indent(rules, " " * 6)))
        return rulekit.load(tmp_path)

    return game


def played(game):
    state = game.start(seed=1)
    state.play(0, "go")
    return state


def said(state):
    return [event["text"] for event in state.events(None) if event["kind"] in ("say", "pause")]


@pytest.mark.parametrize(
    "rules",
    [
        'if 1 / zero > 0: say "a"\nelse: pause "b"\nadd 1 to total',
        'for n in 1..(1 / zero): say "{n}"\nadd 1 to total',
        'add 1 to total\nlet share = 1 / zero\nsay "{share}"',
        "do comment(1)\nadd 1 to total",
    ],
)
def test_a_playout_skips_what_only_speaks(game_doing, rules):
    game = game_doing(rules)
    assert [result.scores for result in game.playouts(1, seed=1)] == [(1, 1)]
    with pytest.raises(rulekit.RuleError):
        played(game)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ('let n = 3\nif n > 2: say "many"\nelse: say "few"\nadd n to total', ["many"]),
        ('let n = 1\nfor p in players:\n  add 1 to n\n  say "{n}"\nadd n to total', ["2", "3"]),
        ('for n in 1..2:\n  do tally(n)\npause "done"', ["now 1", "now 3", "done"]),
        ('for n in 1..5:\n  add n to total\n  if n = 2:\n    say "enough"\n    stop', ["enough"]),
    ],
)
def test_what_changes_the_game_runs_watched_or_not(game_doing, rules, words):
    game = game_doing(rules)
    state = played(game)
    assert said(state) == words
    assert state.result.scores == next(iter(game.playouts(1, seed=1))).scores == (3, 3)


def test_talk_without_end_runs_out_of_steps(game_doing):
    with pytest.raises(rulekit.RuleError, match="steps"):
        played(game_doing("repeat 1000 times: do chatter"))
