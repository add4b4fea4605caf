"""Runs studies without the command line, for tests that need hundreds of them."""

import rulekit
from rulekit.analysis.study.data import as_data
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.results import results_of
from rulekit.analysis.study.runs import run_study
from rulekit.analysis.study.workers import on_this_machine


def side(game, **options):
    return Side.of("A", str(game), rulekit.load(game, options=options))


def plan(*sides, games, seed=1, players=2, max_moves=10_000):
    return Plan(sides, ("random",) * players, False, seed, games, max_moves)


def studied(plan, place=None, progress=lambda done: None):
    run = run_study(plan, place or on_this_machine(1), progress)
    return as_data(results_of(plan, run.tallies))


def covers(figure, truth):
    low, high = figure["interval"]
    return low <= truth <= high
