"""Intervals and findings keep their promises. Each bound is three standard errors from 5%."""

from pathlib import Path

import pytest
from scipy.stats import binom
from study.studies import covers, plan, side, studied

from rulekit.analysis.study.estimates import difference, holm
from rulekit.analysis.study.tally import PairSums, Sums

RUNS = 300
MOST_MISSES = 26
FEWEST_MISSES = 4


def alarms(runs):
    count = sum(bool(run["findings"]) for run in runs)
    print(f"{count} of {len(runs)} runs have a finding")
    return count


def test_intervals_cover_the_known_values_of_tic_tac_toe():
    game = side("tic-tac-toe")
    runs = [studied(plan(game, games=100, seed=seed)) for seed in range(RUNS)]
    for figure, truth in (
        (lambda run: run["seats"][0], 737 / 1260),
        (lambda run: run["seats"][1], 121 / 420),
        (lambda run: run["outcomes"]["drawn"], 8 / 63),
        (lambda run: run["length"], 3203 / 420),
    ):
        misses = sum(not covers(figure(run), truth) for run in runs)
        print(f"{truth:.4f} is covered in {RUNS - misses} of {RUNS} runs")
        assert FEWEST_MISSES <= misses <= MOST_MISSES


@pytest.mark.parametrize(("players", "games"), [(2, 60), (4, 40), (3, 4)])
def test_a_fair_game_seldom_raises_an_alarm(players, games):
    game = side("lottery.yaml")
    runs = [studied(plan(game, games=games, players=players, seed=seed)) for seed in range(RUNS)]
    assert alarms(runs) <= MOST_MISSES
    assert sum(not covers(run["seats"][0], 1 / players) for run in runs) <= MOST_MISSES


@pytest.mark.thorough
def test_a_change_that_changes_nothing_is_seldom_called_real():
    renumbered = Path("lottery.yaml").read_text().replace("add amount", "add amount mod 3 + 1")
    Path("renumbered.yaml").write_text(renumbered)
    sides = side("lottery.yaml"), side("renumbered.yaml")
    runs = [studied(plan(*sides, games=40, seed=seed)) for seed in range(RUNS)]
    assert alarms(runs) <= MOST_MISSES
    # The interval of a change in a rate is made a little wide, which shows with so few games.
    for kind, fewest in (("seat score", FEWEST_MISSES), ("seat", 1), ("leader", 1)):
        changes = [next(d for d in run["differences"] if d["kind"] == kind) for run in runs]
        assert fewest <= sum(not covers(change, 0) for change in changes) <= MOST_MISSES


@pytest.mark.parametrize("is_rate", [False, True])
@pytest.mark.parametrize("chance", [0.1, 0.17, 0.5, 0.9])
def test_a_difference_is_covered_at_20_games_however_rarely_they_differ(chance, is_rate):
    games, covered = 20, 0
    for hits in range(games + 1):
        first, other = Sums.of((0, 1), games), Sums(games, hits, games, hits, hits, games)
        change, _ = difference(first, other, PairSums(hits, 0, 0, hits, games), is_rate)
        low, high = change.interval
        assert high <= 1 or not is_rate
        covered += binom.pmf(hits, games, chance) * (low <= chance <= high)
    assert covered >= 0.95


def test_each_test_must_pass_a_bar_that_allows_for_the_others():
    assert holm([0.04]) == [True]
    assert holm([0.04, 0.9]) == [False, False]
    assert holm([0.04, 0.001, 0.02]) == [True, True, True]
    assert holm([0.04, 0.001, 0.03]) == [False, True, False]
