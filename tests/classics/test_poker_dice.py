"""The plugin's ranking, over all 7,776 rolls."""

import runpy
from collections import Counter, defaultdict
from itertools import pairwise, product
from pathlib import Path
from types import SimpleNamespace

PLUGIN = runpy.run_path(str(Path(__file__).parents[2] / "games/poker-dice/plugin.py"))
FUNCTIONS = {function.name: function.call for function in PLUGIN["rulekit_functions"]()}
# From worst to best, with the number of rolls that make each.
ODDS = {
    "nothing": 480,
    "a pair": 3600,
    "two pairs": 1800,
    "three of a kind": 1200,
    "a straight": 240,
    "a full house": 300,
    "four of a kind": 150,
    "five of a kind": 6,
}


def dice(faces):
    return [SimpleNamespace(value=face) for face in faces]


ROLLS = [dice(faces) for faces in product(["9", "10", "J", "Q", "K", "A"], repeat=5)]


def test_each_hand_is_as_common_as_it_should_be():
    assert Counter(map(FUNCTIONS["poker_hand"], ROLLS)) == ODDS


def test_a_better_hand_always_wins_and_only_equal_dice_tie():
    strengths = defaultdict(set)
    for roll in ROLLS:
        strengths[FUNCTIONS["poker_hand"](roll)].add(FUNCTIONS["poker_strength"](roll))
    for worse, better in pairwise(ODDS):
        assert max(strengths[worse]) < min(strengths[better])
    assert sum(map(len, strengths.values())) == 252


def test_larger_sets_count_before_higher_dice():
    ascending = ["99AKQ", "JJ9QK", "KKQQA", "AA99J", "999AA", "JJJ99"]
    strengths = [FUNCTIONS["poker_strength"](dice(faces)) for faces in ascending]
    assert strengths == sorted(set(strengths))
