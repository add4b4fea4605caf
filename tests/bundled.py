"""The bundled games, for tests that go through them."""

import pytest

from rulekit.api import installed_games

NAMES = sorted(game.name for game in installed_games() if game.origin == "bundled")
# Between them they have races, sealed and secret moves, hints, teams, dice, sheets and boards.
_SAMPLE = {
    *("aladdins-erbe", "tschak", "zahlen-zauber"),
    *("deck-builder", "hanabi", "hex", "liars-dice", "tiles", "werewolf"),
}


def sampled(name, *more, id=None):
    """A case that an ordinary run has only for the games of the sample."""
    is_spared = name in NAMES and name not in _SAMPLE
    return pytest.param(name, *more, marks=[pytest.mark.thorough] * is_spared, id=id)


every_game = pytest.mark.parametrize("name", NAMES)
sampled_games = pytest.mark.parametrize("name", [*map(sampled, NAMES)])
