"""A tried step that meets a rule error leaves no more trace than one that does not."""

import pytest

import rulekit

GAME = """rulekit: 1
name: Descent
players: 1
zones: {deck: {}, heap: {}}
pieces:
  card: {every: {value: 1..3}, start: deck}
variables: {levels: 0}
define:
  below(n): n = 0 or supposing(descend(0), below(n - 1))
steps:
  descend(n): |
    add 1 to levels
    move top(deck) to heap
    if n > 0: do descend(n - 1)
actions:
  walk: {do: do descend(150)}
  leap:
    require:
      Too far: CONDITION
turns: ask P1 to walk or leap
scoring: {levels: levels}
"""


@pytest.mark.parametrize(
    ("condition", "circle"),
    [
        ("supposing(descend(250), yes)", "descend → descend"),
        ("below(250)", "below → supposing → below"),
    ],
)
def test_play_goes_on_after_a_listing_that_went_too_deep(tmp_path, condition, circle):
    path = tmp_path / "game.yaml"
    path.write_text(GAME.replace("CONDITION", condition), encoding="utf-8")
    state = rulekit.load(path).start(seed=1)
    before = state.key(), state.view(0), state.events(0)
    with pytest.raises(rulekit.RuleError, match=f"200 times: {circle}"):
        state.moves(0)
    assert (state.key(), state.view(0), state.events(0)) == before
    state.play(0, "walk")
    assert state.result.scores == (151,)
