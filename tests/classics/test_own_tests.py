"""Each classic passes the tests in its own file."""

import pytest
from click.testing import CliRunner

from rulekit.cli.app import rulekit as command_line

CLASSICS = [
    "breakthrough",
    "connect-four",
    "draughts",
    "goofspiel",
    "hearts",
    "kalah",
    "kuhn-poker",
    "liars-dice",
    "othello",
    "pig",
    "poker-dice",
    "tic-tac-toe",
]


@pytest.mark.parametrize("name", CLASSICS)
def test_the_tests_in_its_file_pass(name):
    checked = CliRunner().invoke(command_line, ["validate", name, "--strict", "--playouts", "0"])
    assert checked.exit_code == 0, checked.output
