"""Games to compile, and ways to play them that the tests share."""

import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from bundled import sampled

import rulekit
from rulekit.api import installed_games
from rulekit.api.loader import open_files
from rulekit.api.rulebook import Rulebook
from rulekit.engine import driver, runner
from rulekit.model.diagnostics import Report
from rulekit.native.errors import GaveUp
from rulekit.native.machine import Machine
from rulekit.runtime.playouts import Results, finish_game

RULES = Path(__file__).with_name("rules")
SOURCES = {game.name: game.path for game in installed_games() if game.origin == "bundled"}
SOURCES["awkward"] = RULES / "awkward.yaml"
SOURCES["regions"] = RULES / "regions.yaml"
SETTINGS = [
    sampled(name, variants, id="-".join([name, *variants]))
    for name, path in SOURCES.items()
    for variants in [(), *((entry.key.text,) for entry in open_files(path, Report()).variants)]
]
_NOT_STATE = ("program", "box", "observer", "chance")
# Where a game stands, less what depends on how it was compiled or its moves were found.
_POSITION = ("at", "where", "owners", "sides", "face_up", "words", "lists", "players", "turn")


def compiled(path, variants=(), optimise=True):
    report = Report()
    return rulekit.Game(Rulebook(open_files(path, report), variants, {}, report, optimise=optimise))


@cache
def load(name, variants=(), optimise=True):
    return compiled(SOURCES[name], variants, optimise)


@contextmanager
def running_on(name, may_give_up=False):
    """Gives a list of the reasons why native calls gave up.

    CPython takes over such a call, so unless that is expected it would agree only with itself.
    """
    calls, reasons, call = [], [], Machine.call

    def noted(machine, entry, *arguments):
        calls.append(entry)
        try:
            return call(machine, entry, *arguments)
        except GaveUp as reason:
            reasons.append(str(reason))
            raise

    with patch.dict(os.environ, RULEKIT_RUNNER=name), patch.object(Machine, "call", noted):
        yield reasons
    assert bool(calls) == (name == "native")
    assert may_give_up or not reasons


def played_out(program, seed, most_moves):
    """The table after random play, which stops at the end or after so many moves."""
    table = driver.prepared(program)
    table.seed = seed
    while runner.run(finish_game, (table, Results()), most_moves):
        pass
    return table


def whole(table):
    names = type(table).__annotations__
    return {name: getattr(table, name) for name in names if name not in _NOT_STATE}


def position(table):
    found = {name: getattr(table, name) for name in _POSITION}
    return found | {"outcome": table.outcome, "waiting": table.waiting, "moves": table.move_count}
