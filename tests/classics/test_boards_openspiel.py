"""OpenSpiel referees chess, Go, Hex and Quoridor."""

from functools import partial

import pytest
from classics.lockstep import refereed
from classics.lockstep_boards import Chess, Go, Hex, Quoridor

import rulekit

# The translation, our game and its options, OpenSpiel's game, and how many to play.
MATCHES = [
    (Chess, "chess", {}, "chess", 3),
    (Go, "go", {}, "go(board_size=9)", 2),
    (Go, "go", {"size": 5, "komi": 0}, "go(board_size=5,komi=0.5,max_game_length=200)", 10),
    (Hex, "hex", {}, "hex", 5),
    (Hex, "hex", {"size": 3, "swap_rule": True}, "hex(board_size=3,swap=true)", 40),
    (Quoridor, "quoridor", {}, "quoridor", 2),
    (
        Quoridor,
        "quoridor",
        {"size": 5, "walls": 4, "patience": 50},
        "quoridor(board_size=5,wall_count=4)",
        15,
    ),
]


@pytest.mark.parametrize(
    ("translation", "name", "options", "their_name", "games"),
    [pytest.param(*match, id=match[3]) for match in MATCHES],
)
def test_moves_and_results_agree(translation, name, options, their_name, games):
    game = rulekit.load(name, options=options)
    assert len(refereed(games, partial(translation, game, their_name, 2))) == games
