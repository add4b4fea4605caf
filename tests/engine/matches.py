"""Bundled games, small games and seeded random matches, for the engine's tests."""

import random
import textwrap
from functools import cache

import pytest
from bundled import NAMES

import rulekit
from rulekit.api import describe
from rulekit.model.resources import bundled_folder

WITH_RULE_SHEET = [
    name for name in NAMES if list(bundled_folder("games").parent.glob(f"seeds/{name}*"))
]


@cache
def load(name, *variants):
    return rulekit.load(name, variants)


def with_variants(name):
    yield load(name)
    for variant in describe(load(name))["variants"]:
        yield load(name, variant["name"])


def written(folder, text, name="game.yaml"):
    (folder / name).write_text(textwrap.dedent(text), encoding="utf-8")
    return rulekit.load(folder / name)


def small(folder, text, players=2):
    heading = f"rulekit: 1\nname: Small\nplayers: {players}\n"
    return written(folder, heading + textwrap.dedent(text))


def random_move(state, chooser):
    seat = chooser.choice(state.waiting)
    return seat, chooser.choice(state.moves(seat))


def match(game, moves, players=None, seed=1):
    """One state, given after its setup and again after each random move."""
    state, chooser = game.start(players or game.players[-1], seed), random.Random(seed)
    yield state
    while not state.over and state.move_count < moves:
        state.play(*random_move(state, chooser))
        yield state


def after(game, moves, players=None, seed=1):
    *_, state = match(game, moves, players, seed)
    return state


def viewers(state):
    return [*range(state.players), None]


def appearance(state):
    """All that anyone has seen or can do."""
    seen = [(state.view(seat), state.events(seat)) for seat in viewers(state)]
    return seen, [state.moves(seat) for seat in range(state.players)], state.result


def pieces_in(view):
    kinds = ("cells", "edges", "corners")
    places = view["zones"] + [site for b in view["boards"] for kind in kinds for site in b[kind]]
    return [piece for place in places for piece in place["pieces"]]


def zone(view, place):
    return next(found["pieces"] for found in view["zones"] if found["id"] == place)


def labels(state, place):
    """A zone's fronts from the bottom up, whoever may see them."""
    table = state._table
    number = [found.id for found in table.layout.places].index(place)
    return [table.label(piece) for piece in table.at[number]]


def refusal(state, seat, move):
    with pytest.raises(rulekit.IllegalMove) as caught:
        state.play(seat, move)
    return str(caught.value)
