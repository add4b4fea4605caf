"""Bundled games use few of the shapes that the passes rewrite, so random rules try the rest."""

import random

import pytest
from speed.random_rules import random_game

import rulekit
from rulekit.api.loader import open_files
from rulekit.api.rulebook import Rulebook
from rulekit.engine import asking, driver
from rulekit.engine.chance import Chance
from rulekit.model.diagnostics import Report


def compare(path, seed):
    generator = random.Random(seed)
    path.write_text(random_game(generator))
    files = open_files(path, Report())
    games = [rulekit.Game(Rulebook(files, (), {}, Report(), optimise=on)) for on in (False, True)]
    plain, fast = (game._program(2 + seed % 2) for game in games)
    expected, observed, playing = (
        driver.start(p, Chance.seeded(seed)) for p in (plain, fast, fast)
    )
    playing.observer, playing.random = None, playing.chance.random
    while expected.asking:
        ask, (seat,), given, _ = expected.asking
        legal = asking.answers(expected, ask, seat, given)
        assert asking.answers(observed, observed.asking.ask, seat, given) == legal
        observed.random = generator.random
        assert asking.draw(observed, observed.asking.ask, seat, given) in legal
        answer = generator.choice(legal)
        driver.answer(plain, expected, seat, answer)
        driver.answer(fast, observed, seat, answer)
        driver._take(playing, seat, answer, "")
        fast.play_on(playing, 0)
        for table in (observed, playing):
            assert (table.at, table.variables) == (expected.at, expected.variables)
    assert observed.outcome == playing.outcome == expected.outcome
    assert next(games[1].playouts(1, seed=seed)).finished


@pytest.mark.parametrize("seed", range(40))
def test_random_rules_play_alike_with_and_without_the_passes(tmp_path, seed):
    compare(tmp_path / "game.yaml", seed)
