"""A spoilt game gives a game or a diagnostic, and never a traceback."""

import shutil
from pathlib import Path
from random import Random

import pytest
from language.mutations import mutate, outcome

GAMES = sorted((Path(__file__).parents[2] / "games").glob("*/game.yaml"))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.parent.name)
def test_a_spoilt_game_plays_or_is_refused(game, folder):
    path = shutil.copytree(game.parent, folder / "spoilt") / "game.yaml"
    text, outcomes = game.read_text(encoding="utf-8"), set()
    for seed in range(6):
        random = Random(seed)
        path.write_text(mutate(text, random), encoding="utf-8")
        outcomes.add(outcome(path, random))
    assert len(outcomes) > 1
