"""`look.rims` gives stretches of a board's rim to seats."""

import pytest
from click.testing import CliRunner

import rulekit
from rulekit.cli.app import rulekit as command_line
from rulekit.presentation.look import look_of

ALL_FOUR = "{board: {top: P1, bottom: P1, left: P2, right: P2}}"


def written(folder, board, rims=ALL_FOUR, players=2):
    path = folder / "game.yaml"
    path.write_text(
        f"rulekit: 1\nname: Rims\nplayers: {players}\nboards: {{board: {board}}}\n"
        "actions: {point: {choose: {cell: board}}}\nturns: ask P1 to point\n"
        f"look: {{rims: {rims}}}\n"
    )
    return str(path)


def bearings(path):
    """For each rim, its seat and the way that each of its stretches faces from its cell."""
    game = rulekit.load(path)
    (board,) = look_of(game, 2).dressed(game.start(2, seed=1).view(None))["boards"]
    cells = {cell["id"]: cell for cell in board["cells"]}

    def facing(name, at):
        cell = cells[name]
        one, other = (cell["outline"] * 2)[at : at + 2]
        right = round(one[0] + other[0] - 2 * cell["x"], 1)
        down = round(one[1] + other[1] - 2 * cell["y"], 1)
        return f"{name}-{'n' * (down < 0)}{'s' * (down > 0)}{'w' * (right < 0)}{'e' * (right > 0)}"

    return {
        rim["name"]: (rim["seat"], " ".join(sorted(facing(*one) for one in rim["stretches"])))
        for rim in board["rims"]
    }


def test_squares_have_four_straight_rims(tmp_path):
    assert bearings(written(tmp_path, "{grid: 3x2}")) == {
        "top": (0, "a2-n b2-n c2-n"),
        "bottom": (0, "a1-s b1-s c1-s"),
        "left": (1, "a1-w a2-w"),
        "right": (1, "c1-e c2-e"),
    }


def test_each_corner_hex_touches_both_of_its_rims(tmp_path):
    assert bearings(written(tmp_path, "{hexes: 2x2}")) == {
        "top": (0, "a2-ne a2-nw b2-ne b2-nw"),
        "bottom": (0, "a1-se a1-sw b1-se b1-sw"),
        "left": (1, "a1-nw a1-w a2-w"),
        "right": (1, "b1-e b2-e b2-se"),
    }


def test_a_seat_that_is_not_at_the_table_has_no_rim(tmp_path):
    path = written(tmp_path, "{grid: 1x1}", "{board: {top: P1, left: P3}}", "2-3")
    assert bearings(path) == {"top": (0, "a1-n")}


def test_the_terminal_says_whose_they_are(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    arguments = ["play", written(tmp_path, "{hexes: 3x3}")]
    shown = CliRunner().invoke(command_line, arguments, input="point a1\n").output
    assert "P1: top and bottom" in shown and "P2: left and right" in shown


@pytest.mark.parametrize(
    ("board", "rims", "message"),
    [
        ("{grid: 2x2}", "{bord: {top: P1}}", 'no board of squares or hexes is called "bord"'),
        ("{track: 1..4}", ALL_FOUR, 'no board of squares or hexes is called "board"'),
        ("{grid: 2x2}", "{board: {top: red}}", 'no seat is called "red"'),
        ("{grid: 2x2}", "{board: {north: P1}}", "north"),
    ],
)
def test_validate_names_a_rim_that_cannot_be_drawn(tmp_path, board, rims, message):
    arguments = ["validate", written(tmp_path, board, rims), "--strict", "--playouts", "0"]
    checked = CliRunner().invoke(command_line, arguments)
    assert checked.exit_code == 1 and message in checked.output
