"""Runs studies without the command line, for tests that need hundreds of them."""

import rulekit
from rulekit.analysis.study.data import as_data
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.results import results_of
from rulekit.analysis.study.runs import run_study
from rulekit.analysis.study.workers import on_this_machine


def side(game, variants=(), **options):
    return Side.of("A", str(game), rulekit.load(game, variants=list(variants), options=options))


def plan(*sides, games, seed=1, players=2, max_moves=10_000, seats="random"):
    return Plan(sides, (seats,) * players, False, seed, games, max_moves)


def studied(plan, place=None, progress=lambda done: None):
    run = run_study(plan, place or on_this_machine(1), progress)
    return as_data(results_of(plan, run.tallies))


def covers(figure, truth):
    low, high = figure["interval"]
    return low <= truth <= high
