"""Which square grids are chequered, and which are drawn as crossing lines."""

import pytest
from looks.making import load

from rulekit.presentation.look import look_of

STONES = "{stone: {per_player: true, count: 5, start: bowl}}"
MEN = "{man: {per_player: true, every: {rank: [king, pawn]}, start: bowl}}"
CASTLE = "look: {faces: {'board[e5]': {title: Castle}}}"


@pytest.mark.parametrize(
    ("grid", "pieces", "more", "pattern"),
    [
        ("8x8", MEN, "", "chequered"),
        ("8x6", MEN, "", ""),
        ("9x9", STONES, "", "crossings"),
        ("7x7", STONES, "", ""),
        ("9x9", MEN, "", ""),
        ("9x9", STONES, CASTLE, ""),
    ],
)
def test_the_pattern_follows_the_side_and_the_pieces(tmp_path, grid, pieces, more, pattern):
    game = load(
        tmp_path,
        f"boards: {{board: {{grid: {grid}}}}}\nzones: {{bowl: {{per_player: true}}}}\n",
        f"pieces: {pieces}\nactions: {{wait: {{}}}}\nturns: ask P1 to wait\n{more}\n",
    )
    (board,) = look_of(game, 2).dressed(game.start(seed=1).view(None))["boards"]
    assert board["pattern"] == pattern
