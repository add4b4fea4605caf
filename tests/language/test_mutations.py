"""A spoilt game gives a game or a diagnostic, and never a traceback."""

import shutil
from pathlib import Path
from random import Random

from bundled import sampled_games
from language.mutations import mutate, outcome


@sampled_games
def test_a_spoilt_game_plays_or_is_refused(name, folder):
    game = Path(__file__).parents[2] / "games" / name / "game.yaml"
    path = shutil.copytree(game.parent, folder / "spoilt") / "game.yaml"
    text, outcomes = game.read_text(encoding="utf-8"), set()
    for seed in range(6):
        random = Random(seed)
        path.write_text(mutate(text, random), encoding="utf-8")
        outcomes.add(outcome(path, random))
    assert len(outcomes) > 1
