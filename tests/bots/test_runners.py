"""CPython and the native machine give the same results, and fail alike."""

import threading

import pytest
from bots.sparring import played
from study.studies import plan, side

import rulekit
from rulekit.analysis.study.trial_match import accounts_of
from rulekit.analysis.trial import Trial
from rulekit.api import program_for
from rulekit.bots import searching, seat_bot
from rulekit.engine import runner
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.native import machine
from rulekit.native.errors import Refused, Unavailable

GAMES = ["connect-four", "pig", "liars-dice", "tschak", "zahlen-zauber"]


@pytest.fixture
def on_both(monkeypatch):
    def agreed(work):
        found = []
        for name in ("python", "native"):
            monkeypatch.setenv("RULEKIT_RUNNER", name)
            found.append(work())
        assert found[0] == found[1]
        return found[0]

    return agreed


@pytest.fixture
def impatient(monkeypatch):
    """Every entry is translated at its first call, without being forced."""
    monkeypatch.delenv("RULEKIT_RUNNER", raising=False)
    monkeypatch.setattr(runner, "_SECONDS_TO_TRANSLATE", -1e9)
    monkeypatch.setattr(runner, "_unavailable", threading.Event())


def failing_with(error: Exception):
    def fail(*_):
        raise error

    return fail


@pytest.mark.parametrize("name", GAMES)
def test_random_games_agree(name, on_both):
    game = rulekit.load(name)
    on_both(lambda: list(game.playouts(8, seed=1, max_moves=300)))

    def trial():
        trial = Trial(program_for(game, None), 2)
        trial.play(200)
        return trial.table.at, trial.table.move_count, trial.spent, trial.faults

    on_both(trial)


@pytest.mark.parametrize("name", GAMES)
def test_bots_agree(name, on_both):
    game = rulekit.load(name)
    specs = ",".join((["mcts:iterations=30", "greedy"] * game.players[0])[: game.players[0]])
    on_both(lambda: played(game, specs, 1, most_moves=6).events(0))


@pytest.mark.parametrize("name", GAMES)
def test_studies_agree(name, on_both):
    game = rulekit.load(name)
    study = plan(side(name), games=5, players=game.players[0], max_moves=200)
    on_both(lambda: list(accounts_of(study, game, range(1, 6))))


def test_a_search_is_the_same_however_it_is_cut_into_calls(gamble, monkeypatch):
    game, trees = gamble(), []
    explore = searching.Root.explore

    def keeping(root, entry, search, tree, *more, **limits):
        explore(root, entry, search, tree, *more, **limits | {"scratch": None})
        trees.append(tree.edge_totals)

    monkeypatch.setattr(searching.Root, "explore", keeping)
    for stride in (1, 1000):
        monkeypatch.setattr(searching, "_FIRST_STRIDE", stride)
        seat_bot("mcts:iterations=100", game).move(game.start(seed=1), 0)
    assert trees[0] == trees[1]


def test_a_fault_has_its_line_and_follows_the_games_before_it(gamble, on_both):
    game = gamble(("1..2", "0..60"), ("add amount to", "add 1200 / amount to"))

    def until_it_fails():
        results = []
        with pytest.raises(RuleError) as failure:
            results.extend(game.playouts(10_000, seed=1))
        [found] = failure.value.diagnostics
        return results, found.code, found.line

    assert on_both(until_it_fails)[2] == 19


def test_a_short_run_translates_nothing(gamble, monkeypatch):
    monkeypatch.delenv("RULEKIT_RUNNER", raising=False)
    monkeypatch.setattr(machine, "Machine", failing_with(AssertionError()))
    assert len(list(gamble().playouts(3, seed=1, max_moves=20))) == 3


def test_without_wasmtime_it_warns_once_and_goes_on(gamble, impatient, monkeypatch, capsys):
    monkeypatch.setattr(machine, "Machine", failing_with(Unavailable("it is missing")))
    for _ in range(2):
        assert len(list(gamble().playouts(3, seed=1, max_moves=20))) == 3
    assert capsys.readouterr().err.count("it is missing") == 1


def test_a_refusal_shows_only_if_native_is_forced(gamble, impatient, monkeypatch):
    monkeypatch.setattr(machine, "Machine", failing_with(Refused("outside the dialect")))
    assert next(gamble().playouts(1, seed=1, max_moves=20))
    monkeypatch.setenv("RULEKIT_RUNNER", "native")
    with pytest.raises(Refused):
        next(gamble().playouts(1, seed=1))


def test_an_unknown_runner_is_refused(gamble, monkeypatch):
    monkeypatch.setenv("RULEKIT_RUNNER", "fast")
    with pytest.raises(UsageError, match="python or native"):
        next(gamble().playouts(1))
