"""OpenSpiel referees nine men's morris, dots and boxes and backgammon."""

from functools import partial

import pytest
from classics.lockstep import refereed
from classics.lockstep_points import Backgammon, DotsAndBoxes, Hypergammon, NineMensMorris

import rulekit

# The translation, our game and how it is loaded, OpenSpiel's game, and how many to play.
MATCHES = [
    (NineMensMorris, "nine-mens-morris", {"options": {"patience": 100}}, "nine_mens_morris", 8),
    (
        DotsAndBoxes,
        "dots-and-boxes",
        {},
        "dots_and_boxes(num_rows=4,num_cols=4,utility_margin=true)",
        10,
    ),
    (
        DotsAndBoxes,
        "dots-and-boxes",
        {"options": {"rows": 2, "columns": 3}},
        "dots_and_boxes(num_rows=2,num_cols=3,utility_margin=true)",
        20,
    ),
    (Backgammon, "backgammon", {}, "backgammon(scoring_type=full_scoring)", 1),
    (
        Hypergammon,
        "backgammon",
        {"variants": ["hypergammon"]},
        "backgammon(hyper_backgammon=true)",
        5,
    ),
]


@pytest.mark.parametrize(
    ("translation", "name", "settings", "their_name", "games"),
    [pytest.param(*match, id=match[3]) for match in MATCHES],
)
def test_moves_and_results_agree(translation, name, settings, their_name, games):
    game = rulekit.load(name, **settings)
    assert len(refereed(games, partial(translation, game, their_name, 2))) == games


def test_the_referee_notices_men_that_cannot_fly():
    game = rulekit.load("nine-mens-morris", options={"patience": 100, "flying": False})
    with pytest.raises(AssertionError):
        for seed in range(10):
            NineMensMorris(game, "nine_mens_morris", 2, seed).run()


# These rules seldom bind, so each has the seed of a game in which it does.
@pytest.mark.parametrize(
    ("rule", "seed"),
    [
        ("Play both dice if you can", 104),
        ("If only one die can be played, it must be the higher", 118),
    ],
)
def test_the_referee_agrees_with_a_rule_on_dice_and_misses_it_when_gone(rule, seed, tmp_path):
    def referee(name):
        game = rulekit.load(name, variants=["hypergammon"])
        Hypergammon(game, "backgammon(hyper_backgammon=true)", 2, seed).run()

    referee("backgammon")
    lax = tmp_path / "lax.yaml"
    lax.write_text(
        f"rulekit: 1\nextends: backgammon\nactions: {{move: {{require: {{'{rule}': null}}}}}}\n"
    )
    with pytest.raises(AssertionError):
        referee(lax)
