"""OpenSpiel referees Spades, Euchre, Crazy Eights and Go Fish."""

from functools import partial

import pytest
from classics.lockstep import refereed
from classics.lockstep_tricks import CrazyEights, Euchre, GoFish, Spades

import rulekit

ONE_DEAL = ["one-deal"]
# By OpenSpiel's game: the translation, our game, its variants and options, and the players.
MATCHES = {
    "spades": (Spades, "spades", ONE_DEAL, {"nil_helps": True, "spades_break": False}, 4),
    "euchre": (Euchre, "euchre", ONE_DEAL, {}, 4),
    "euchre(stick_the_dealer=false,allow_lone_defender=true)": (
        Euchre,
        "euchre",
        ONE_DEAL,
        {"stick_the_dealer": False, "lone_defender": True},
        4,
    ),
    "crazy_eights": (CrazyEights, "crazy-eights", ONE_DEAL, {"draws": 5}, 5),
    "crazy_eights(players=2,max_draw_cards=3)": (CrazyEights, "crazy-eights", ONE_DEAL, {}, 2),
    "crazy_eights(players=6,max_draw_cards=1)": (
        CrazyEights,
        "crazy-eights",
        ONE_DEAL,
        {"draws": 1},
        6,
    ),
    "crazy_eights(players=4,max_draw_cards=3,use_special_cards=true)": (
        CrazyEights,
        "crazy-eights",
        [*ONE_DEAL, "action-cards"],
        {},
        4,
    ),
    "go_fish": (GoFish, "go-fish", [], {}, 2),
    "go_fish(players=3)": (GoFish, "go-fish", [], {}, 3),
    "go_fish(players=6)": (GoFish, "go-fish", [], {}, 6),
}


def referee(their_name, games, **changed_options):
    """Plays so many seeded games in step, and says how many could be compared."""
    translation, name, variants, options, players = MATCHES[their_name]
    game = rulekit.load(name, variants, options={**options, **changed_options})
    return len(refereed(games, partial(translation, game, their_name, players)))


@pytest.mark.parametrize("their_name", MATCHES)
def test_moves_and_results_agree(their_name):
    games = 40 if their_name.startswith("euchre") else 5
    assert referee(their_name, games) >= games - 1


def test_the_referee_notices_a_different_rule():
    with pytest.raises(AssertionError):
        referee("spades", 8, spades_break=True)
