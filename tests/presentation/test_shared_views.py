"""Views for screens share their parts among seats and matches, and are none the wiser for it."""

import pytest
import yaml
from bundled import every_game
from engine.matches import load, match, viewers
from engine.test_memory_by_brute_force import GAMES

import rulekit
from rulekit.presentation.bookkeeping import Bookkeeping
from rulekit.presentation.look import look_of
from rulekit.presentation.narrator import Narrator


def check_screens(game, moves, seeds):
    players = game.players[0]
    narrator, look, books = Narrator(game, players), look_of(game, players), Bookkeeping(game)
    for seed in range(seeds):
        for state in match(game, moves, players, seed):
            for viewer in viewers(state):
                shared = look.dressed(narrator.view(state, viewer))
                own = look.dressed(books.view(state.view(viewer)))
                assert (shared["zones"], shared["boards"]) == (own["zones"], own["boards"])


@every_game
def test_a_screen_has_its_own_seats_view_of_a_bundled_game(name):
    check_screens(load(name), moves=8, seeds=1)


@pytest.mark.parametrize("name", yaml.safe_load(GAMES.read_text())["variants"])
def test_a_screen_has_its_own_seats_view_of_every_kind_of_secret(name):
    check_screens(rulekit.load(GAMES, [name]), moves=8, seeds=4)


def test_a_programs_view_is_its_own_to_change():
    state = load("chess").start()
    Narrator(state.game, 2).view(state, 0)
    before, changed = repr(state.view(0)), state.view(0)
    for cell in changed["boards"][0]["cells"]:
        cell["outline"].clear()
        cell["pieces"].append(None)
    assert repr(state.view(0)) == before
    assert Narrator(state.game, 2).view(state, 0)["boards"][0]["cells"][0]["outline"]
