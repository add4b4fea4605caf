"""Both runners, observed play and unoptimised code play the same game."""

import random
from pathlib import Path

import pytest
from compiler.agreement import check_passes, check_runners
from compiler.games import SETTINGS, SOURCES, compiled, load
from compiler.random_rules import random_game


@pytest.mark.parametrize("name", SOURCES)
def test_a_native_playout_is_cpythons_and_replays_under_observation(name):
    game = load(name)
    for seed, most_moves in enumerate((7, 300)):
        check_runners(game, game.players[-1], seed, most_moves)


@pytest.mark.parametrize(("name", "variants"), SETTINGS)
def test_the_same_moves_events_and_results_without_the_passes(name, variants):
    game, plain = load(name, variants), load(name, variants, optimise=False)
    check_passes(game, plain, game.players[-1], 0, 15 if variants else 80)


@pytest.mark.parametrize("name", ["cards", "queue", "recursion", "sites", "trying"])
def test_the_programs_that_pin_the_language_play_alike_every_way(name):
    path = Path(__file__).parents[1] / "language" / "games" / f"{name}.yaml"
    game = compiled(path)
    check_passes(game, compiled(path, optimise=False), 2, 1, 40)
    check_runners(game, 2, 1, 40)


@pytest.mark.parametrize("seed", range(30))
def test_random_rules_play_alike_every_way(tmp_path, seed):
    """Bundled games use few of the shapes that the compiler knows, so random rules try the rest."""
    path, players = tmp_path / "game.yaml", 2 + seed % 2
    path.write_text(random_game(random.Random(seed)))
    game, plain = compiled(path), compiled(path, optimise=False)
    check_passes(game, plain, players, seed, 100)
    if seed < 12:
        check_runners(plain if seed % 4 == 3 else game, players, seed, 100)
