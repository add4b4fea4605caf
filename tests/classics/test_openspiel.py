"""OpenSpiel referees the ten games that both have."""

from functools import partial

import pytest
from classics import lockstep
from classics.lockstep import refereed

import rulekit

# The translation, our game and its options, the players, OpenSpiel's game, and how many to play.
MATCHES = [
    (lockstep.TicTacToe, "tic-tac-toe", {}, 2, "tic_tac_toe", 100),
    (lockstep.ConnectFour, "connect-four", {}, 2, "connect_four", 60),
    (
        lockstep.ConnectFour,
        "connect-four",
        {"columns": 5, "rows": 4, "line": 5},
        2,
        "connect_four(columns=5,rows=4,x_in_row=5)",
        20,
    ),
    (lockstep.Othello, "othello", {}, 2, "othello", 20),
    (lockstep.Breakthrough, "breakthrough", {}, 2, "breakthrough", 20),
    (
        lockstep.Breakthrough,
        "breakthrough",
        {"columns": 2, "rows": 5},
        2,
        "breakthrough(columns=2,rows=5)",
        40,
    ),
    (lockstep.Kalah, "kalah", {}, 2, "mancala", 60),
    (lockstep.Pig, "pig", {}, 2, "pig", 20),
    (
        lockstep.Pig,
        "pig",
        {"goal": 20, "faces": 4},
        3,
        "pig(players=3,winscore=20,diceoutcomes=4)",
        20,
    ),
    (lockstep.KuhnPoker, "kuhn-poker", {}, 2, "kuhn_poker", 200),
    (lockstep.LiarsDice, "liars-dice", {}, 2, "liars_dice", 200),
    (lockstep.LiarsDice, "liars-dice", {"dice": 5}, 2, "liars_dice(numdice=5)", 60),
    (lockstep.Goofspiel, "goofspiel", {}, 2, "goofspiel", 40),
    (lockstep.Goofspiel, "goofspiel", {"cards": 5}, 3, "goofspiel(num_cards=5,players=3)", 40),
    (lockstep.Hearts, "hearts", {}, 4, "hearts", 40),
    (
        lockstep.Hearts,
        "hearts",
        {"passing": False, "queen_breaks_hearts": False},
        4,
        "hearts(pass_cards=false,qs_breaks_hearts=false)",
        15,
    ),
]


@pytest.mark.parametrize(
    ("translation", "name", "options", "players", "their_name", "games"),
    [pytest.param(*match, id=match[4]) for match in MATCHES],
)
def test_moves_and_results_agree(translation, name, options, players, their_name, games):
    game = rulekit.load(name, options=options)
    assert len(refereed(games, partial(translation, game, their_name, players))) == games


def test_the_referee_notices_a_different_rule():
    game = rulekit.load("kalah", variants=["empty-capture"])
    with pytest.raises(AssertionError):
        for seed in range(20):
            lockstep.Kalah(game, "mancala", 2, seed).run()
