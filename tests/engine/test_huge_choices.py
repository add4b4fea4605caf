"""Sets of which there are far too many to go through."""

from itertools import combinations

import pytest
from engine.matches import small

import rulekit
from rulekit.runtime import legality

PICKING = """
actions:
  pick:
    choose: {{numbers: {choice}}}
    require: {{It is not enough: {requirement}}}
    do: end game
turns: |
  take turns:
    ask player to pick
"""


def test_a_legal_set_is_found_far_from_the_first(tmp_path):
    rules = PICKING.format(choice="9 of 1..30", requirement="min(numbers) > 9")
    state = small(tmp_path, rules).start(seed=1)
    state.play(0, "pick 10 11 12 13 14 15 16 17 30")
    assert state.over


def test_too_many_sets_are_counted_and_not_listed(tmp_path, monkeypatch):
    rules = PICKING.format(choice="9 of 1..30", requirement="count(players) = 2")
    state = small(tmp_path, rules).start(seed=1)
    monkeypatch.delattr(legality, "complete")
    with pytest.raises(rulekit.RuleError, match="over 100,000 legal moves"):
        state.moves(0)


def test_each_set_of_a_list_with_repeats_is_listed_once(tmp_path):
    numbers = [1, 1, 1, 2, 3, 3, 4]
    rules = PICKING.format(choice=f'"0..5 of {numbers}"', requirement="sum(numbers) != 5")
    listed = [move.args[0] for move in small(tmp_path, rules).start(seed=1).moves(0)]
    every = {some for size in range(6) for some in combinations(numbers, size) if sum(some) != 5}
    assert sorted(listed) == sorted(every)
