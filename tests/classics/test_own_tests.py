"""Each bundled game passes the tests in its own file."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from rulekit.api import installed_games
from rulekit.cli.app import rulekit as command_line

SEEDS = Path(__file__).parents[2] / "seeds"
# The games with a rule sheet have their own tests.
GAMES = [
    game.name
    for game in installed_games()
    if game.origin == "bundled" and not (SEEDS / f"{game.name}.md").exists()
]


@pytest.mark.parametrize("name", GAMES)
def test_the_tests_in_its_file_pass(name):
    checked = CliRunner().invoke(command_line, ["validate", name, "--strict", "--playouts", "0"])
    assert checked.exit_code == 0, checked.output
