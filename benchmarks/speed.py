"""Prints the tables of docs/speed.md. Run it as `python benchmarks/speed.py [SECTION...]`."""

import itertools
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from statistics import median

import click
import peers
import pexpect
import scaled
from timing import Work, alternate, median_ratio

import rulekit

Timer = Callable[..., list[list[float]]]
Row = tuple[str, ...]
_MEMORY_PROBE = """
import itertools, resource, rulekit
results = rulekit.load("connect-four").playouts(1_000_000, seed=1)
for share in (100_000, 900_000):
    sum(1 for _ in itertools.islice(results, share))
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def playouts(game: rulekit.Game, players: int | None = None, count_moves: bool = False) -> Work:
    results, batch = game.playouts(10**12, players, seed=1), 1 if count_moves else peers.BATCH

    def work() -> int:
        moves = sum([result.move_count for result in itertools.islice(results, batch)])
        return moves if count_moves else batch

    return work


def stepped(game: rulekit.Game) -> Work:
    choice, seeds = random.Random(1).choice, itertools.count()

    def work() -> int:
        state = game.start(seed=next(seeds))
        while not state.over:
            seat = state.waiting[0]
            state.play(seat, choice(state.moves(seat)))
        return 1

    return work


def shared_games(timer: Timer) -> Iterator[Row]:
    yield "Games a second", "rulekit", "OpenSpiel from Python", "Ratio", "OpenSpiel all in C++"
    ratios = []
    for name in peers.OPEN_SPIEL:
        contestants = playouts(rulekit.load(name)), peers.open_spiel(name)
        ours, theirs, native = timer(*contestants, peers.open_spiel_native(name))
        ratios.append(median_ratio(ours, theirs))
        figures = f"{median(ours):,.0f}", f"{median(theirs):,.0f}", f"{ratios[-1]:.2f}"
        yield name, *figures, f"{median(native):,.0f}"
    yield "geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}", ""


def zoo(timer: Timer) -> Iterator[Row]:
    yield "Games a second", "PettingZoo", "`playouts`", "Ratio", "`moves` and `play`", "Ratio"
    for name in peers.PETTING_ZOO:
        game = rulekit.load(name)
        theirs, *ours = timer(peers.petting_zoo(name), playouts(game), stepped(game))
        pairs = [(f"{median(own):,.0f}", f"{median_ratio(own, theirs):.1f}") for own in ours]
        yield name, f"{median(theirs):,.0f}", *pairs[0], *pairs[1]


def founding(timer: Timer) -> Iterator[Row]:
    yield "Moves a second, 4 players", "rulekit", "OpenSpiel's Hearts", "Ratio"
    for name in ("tschak", "zahlen-zauber", "aladdins-erbe"):
        work = playouts(rulekit.load(name), 4, count_moves=True)
        ours, theirs = timer(work, peers.open_spiel("hearts", count_decisions=True))
        ratio = median_ratio(ours, theirs)
        yield name, f"{median(ours):,.0f}", f"{median(theirs):,.0f}", f"{ratio:.3f}"


def scaling(timer: Timer) -> Iterator[Row]:
    yield "Microseconds a move", "As it is", "Ten times the size", "Ratio"
    for name, games in scaled.pairs():
        small, large = timer(*(playouts(game, count_moves=True) for game in games))
        costs = f"{1e6 / median(small):.1f}", f"{1e6 / median(large):.1f}"
        yield name, *costs, f"{median_ratio(small, large):.1f}"


def _copying(moves: int) -> Work:
    state, choice = rulekit.load("aladdins-erbe").start(4, seed=1), random.Random(1).choice
    for _ in range(moves):
        state.play(state.waiting[0], choice(state.moves(state.waiting[0])))
    return lambda: len([state.copy() for _ in range(100)])


def _first_prompt() -> float:
    # A game that is cut off saves itself in the working folder.
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        terminal = pexpect.spawn(sys.executable, ["-m", "rulekit", "play", "tschak"], cwd=folder)
        terminal.expect("P1[^\n]*> ")
        waited = time.perf_counter() - start
        terminal.terminate(force=True)
    return waited


def costs(timer: Timer) -> Iterator[Row]:
    yield "Measure", "Result"
    early, late = (1e6 / median(rates) for rates in timer(_copying(20), _copying(2000)))
    yield (
        "`state.copy()` in Aladdins Erbe after 20 and 2,000 moves",
        f"{early:.1f} and {late:.1f} µs",
    )
    waits = [_first_prompt() for _ in range(7)]
    yield "`rulekit play tschak` to its first prompt, by the clock", f"{median(waits):.2f} s"
    printed = subprocess.check_output([sys.executable, "-c", _MEMORY_PROBE], text=True)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    peaks = " and ".join(f"{int(peak) / unit:.0f}" for peak in printed.split())
    yield "Peak memory after 100,000 and 1,000,000 games of Connect Four", f"{peaks} MB"


SECTIONS = {
    "shared": shared_games,
    "zoo": zoo,
    "founding": founding,
    "scaling": scaling,
    "costs": costs,
}


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)))
@click.option("--rounds", default=7, show_default=True, help="Turns that each contestant gets.")
@click.option("--seconds", default=0.2, show_default=True, help="CPU time of one turn.")
def main(sections: tuple[str, ...], rounds: int, seconds: float) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"Python {platform.python_version()} on {platform.machine()}, medians of {rounds} rounds")
    for name in sections or SECTIONS:
        print()
        rows = SECTIONS[name](lambda *works: alternate(works, rounds, seconds))
        for number, row in enumerate(rows):
            print(f"| {' | '.join(row)} |", flush=True)
            if not number:
                print("|---" * len(row) + "|")


if __name__ == "__main__":
    main()
