"""Times this checkout against another, such as the last release, through the public surface.

    python benchmarks/checkouts.py OTHER playouts|steps|search GAME...

Each checkout has a process of its own, and they take turns on one core. A game is for its
fewest players, unless it is written as `tschak@4`.
"""

import itertools
import os
import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import click
from timing import Work, median_ratio, rate

import rulekit
from rulekit.bots import seat_bot

ITERATIONS = 1000


def playouts(game: rulekit.Game, players: int | None) -> Work:
    results = game.playouts(10**12, players, seed=1)
    return lambda: next(results).move_count


def steps(game: rulekit.Game, players: int | None) -> Work:
    choice, seeds = random.Random(1).choice, itertools.count()

    def work() -> int:
        state = game.start(players, seed=next(seeds))
        while not state.over and state.move_count < 300:
            seat = state.waiting[0]
            state.play(seat, choice(state.moves(seat)))
        return state.move_count

    return work


def positions(game: rulekit.Game, players: int | None = None) -> list[rulekit.State]:
    """Three from early in a random game, each with a choice to make."""
    state, choice, found = game.start(players, seed=1), random.Random(1).choice, []
    while len(found) < 3:
        moves = state.moves(seat := state.waiting[0])
        if len(moves) > 1 and state.move_count >= 4 * len(found):
            found.append(state.copy())
        state.play(seat, choice(moves))
    return found


def search(game: rulekit.Game, players: int | None) -> Work:
    """Counts the iterations that were granted. A search stops once more could change nothing."""
    bot, states = seat_bot(f"mcts:iterations={ITERATIONS}", game), positions(game, players)
    return lambda: ITERATIONS * len([bot.move(state, state.waiting[0]) for state in states])


MEASURES: dict[str, Callable[[rulekit.Game, int | None], Work]] = {
    measure.__name__: measure for measure in (playouts, steps, search)
}


def _answer(measure: str, name: str) -> None:
    name, _, players = name.partition("@")
    game = rulekit.load(name, allow_code=True)
    work = MEASURES[measure](game, int(players) if players else None)
    for line in sys.stdin:
        print(rate(work, float(line)), flush=True)


def _rates(checkouts: list[Path], measure: str, name: str, turns: list[float]) -> list[list[float]]:
    command = [sys.executable, __file__, "--answer", ".", measure, name]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    workers = [
        subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(checkout)}, **pipes)
        for checkout in checkouts
    ]
    rates: list[list[float]] = [[] for _ in workers]
    for seconds in turns:
        for worker, found in zip(workers, rates, strict=True):
            print(seconds, file=worker.stdin)
            found.append(float(worker.stdout.readline()))
    for worker in workers:
        worker.communicate()
    return rates


@click.command(help=__doc__)
@click.argument("other", type=click.Path(exists=True, path_type=Path))
@click.argument("measure", type=click.Choice(list(MEASURES)))
@click.argument("games", nargs=-1, required=True)
@click.option("--rounds", default=3, show_default=True, help="Turns that each checkout gets.")
@click.option("--seconds", default=0.3, show_default=True, help="CPU time of one turn.")
@click.option("--warm-up", default=1.5, show_default=True, help="A first turn that is not counted.")
@click.option("--answer", is_flag=True, hidden=True)
def main(
    other: Path,
    measure: str,
    games: tuple[str, ...],
    rounds: int,
    seconds: float,
    warm_up: float,
    answer: bool,
) -> None:
    if answer:
        _answer(measure, games[0])
        return
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print("| A second | This checkout | The other | Ratio |\n|---|---|---|---|")
    checkouts, ratios = [Path(__file__).parents[1], other.resolve()], []
    for name in games:
        rates = _rates(checkouts, measure, name, [warm_up, *[seconds] * rounds])
        ours, theirs = (found[1:] for found in rates)
        ratios.append(median_ratio(ours, theirs))
        figures = f"{median(ours):,.0f} | {median(theirs):,.0f} | {ratios[-1]:.2f}"
        print(f"| {Path(name).name} | {figures} |", flush=True)
    print(f"| geometric mean | | | {geometric_mean(ratios):.2f} |")


if __name__ == "__main__":
    main()
