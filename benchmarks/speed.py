"""Prints the tables of docs/programming/speed.md: `python benchmarks/speed.py [SECTION...]`."""

import gc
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
from functools import partial
from statistics import median

import click
import peers
import pexpect
import scaled
from timing import Work, alternate, median_ratio

import rulekit
from rulekit.api import installed_games
from rulekit.bots.searching import Root
from rulekit.bots.turn import open_turn
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.runtime.search.descent import plant, think
from rulekit.runtime.search.tree import Tree
from rulekit.runtime.search.worths import Judge

Timer = Callable[..., list[list[float]]]
Row = tuple[str, ...]
_RUNNER = os.environ.get("RULEKIT_RUNNER") or "native"
_MEMORY_PROBE = """
import itertools, psutil, rulekit
results = rulekit.load("connect-four").playouts(1_000_000, seed=1)
for share in (100_000, 900_000):
    sum(1 for _ in itertools.islice(results, share))
    print(psutil.Process().memory_info().rss)
"""


def playouts(
    game: rulekit.Game,
    players: int | None = None,
    count_moves: bool = False,
    runner: str = "",
    max_moves: int = MOVES_IN_A_GAME,
) -> Work:
    """By default natively from the first game on, so that translating falls in the warm-up."""
    runner = runner or _RUNNER
    results = game.playouts(10**12, players, 1, max_moves)
    batch = 1 if count_moves else peers.BATCH

    def work() -> int:
        os.environ["RULEKIT_RUNNER"] = runner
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


def shared_games(pairs: dict[str, peers.Pair], timer: Timer) -> Iterator[Row]:
    yield "Games a second", "rulekit", "OpenSpiel", "Ratio"
    ratios = []
    for name, pair in pairs.items():
        game = rulekit.load(pair.ours, pair.variants, pair.options)
        work = playouts(game, pair.players, max_moves=pair.max_moves)
        ours, theirs = timer(work, peers.open_spiel(pair))
        ratios.append(median_ratio(ours, theirs))
        yield name, f"{median(ours):,.0f}", f"{median(theirs):,.0f}", f"{ratios[-1]:.2f}"
    yield "geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}"


def _searching(game: rulekit.Game, players: int | None = None) -> Work:
    """Whole decisions at the first plain choice, counting the iterations that were really made."""
    state, seeds = game.start(players, seed=1), itertools.count()
    while len(moves := state.moves(seat := state.waiting[0])) not in range(2, 100):
        state.play(seat, moves[0])

    def work() -> int:
        os.environ["RULEKIT_RUNNER"] = _RUNNER
        with open_turn(state, seat, moves, random.Random(next(seeds))) as turn:
            root, tree = Root(turn, moves), Tree()
        plant(search := root.search(peers.ITERATIONS), tree)
        root.explore(think, search, tree, Judge(state.move_count), scratch=tree)
        return search.iterations

    return work


def searches(timer: Timer) -> Iterator[Row]:
    yield "Iterations a second", "rulekit", "OpenSpiel", "Ratio"
    ratios = []
    for name in ("connect-four", "othello", "hearts"):
        ours, theirs = timer(_searching(rulekit.load(name)), peers.open_spiel_search(name))
        ratios.append(median_ratio(ours, theirs))
        yield name, f"{median(ours):,.0f}", f"{median(theirs):,.0f}", f"{ratios[-1]:.2f}"
    yield "geometric mean", "", "", f"{statistics.geometric_mean(ratios):.2f}"
    for name in ("tschak", "aladdins-erbe"):
        yield name, f"{median(timer(_searching(rulekit.load(name), 4))[0]):,.0f}", "", ""


def zoo(timer: Timer) -> Iterator[Row]:
    yield "Games a second", "PettingZoo", "`playouts`", "Ratio", "`moves` and `play`", "Ratio"
    for name in peers.PETTING_ZOO:
        game = rulekit.load(name)
        theirs, *ours = timer(peers.petting_zoo(name), playouts(game), stepped(game))
        pairs = [(f"{median(own):,.0f}", f"{median_ratio(own, theirs):.1f}") for own in ours]
        yield name, f"{median(theirs):,.0f}", *pairs[0], *pairs[1]


def runners(timer: Timer) -> Iterator[Row]:
    yield "Moves a second", "CPython", "Native", "Ratio", "Seconds to translate"
    for name in ("connect-four", "pig", "hearts", "tschak", "zahlen-zauber", "aladdins-erbe"):
        game = rulekit.load(name)
        slow, fast = (playouts(game, count_moves=True, runner=r) for r in ("python", "native"))
        began = time.process_time()
        fast()
        translating = time.process_time() - began
        python, native = timer(slow, fast)
        rates = f"{median(python):,.0f}", f"{median(native):,.0f}"
        yield name, *rates, f"{median_ratio(native, python):.0f}", f"{translating:.2f}"


def scaling(timer: Timer) -> Iterator[Row]:
    yield "Microseconds a move", "As it is", "Ten times the size", "Ratio"
    for name, games in scaled.pairs():
        small, large = timer(*(playouts(game, count_moves=True) for game in games))
        costs = f"{1e6 / median(small):.1f}", f"{1e6 / median(large):.1f}"
        yield name, *costs, f"{median_ratio(small, large):.1f}"


def listing(_timer: Timer) -> Iterator[Row]:
    """The slowest games, over the first 200 moves of two random games at a full table."""
    worst = {}
    for name in (found.name for found in installed_games() if found.origin == "bundled"):
        game, choice, times = rulekit.load(name), random.Random(1).choice, []
        for seed in range(2):
            state = game.start(game.players[-1], seed)
            while not state.over and state.move_count < 200:
                # A collection would go through every game that this process has loaded.
                gc.disable()
                began = time.process_time()
                moves = state.moves(seat := state.waiting[0])
                times.append(time.process_time() - began)
                gc.enable()
                state.play(seat, choice(moves))
        worst[name] = max(times), median(times)
    yield "Milliseconds to list the moves", "At worst", "Median"
    for name in sorted(worst, key=worst.__getitem__, reverse=True)[:5]:
        yield name, *(f"{1000 * seconds:.1f}" for seconds in worst[name])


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


def _seconds_of(command: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", *command], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def costs(timer: Timer) -> Iterator[Row]:
    os.environ.pop("RULEKIT_RUNNER", None)
    yield "Measure", "Result"
    early, late = (1e6 / median(rates) for rates in timer(_copying(20), _copying(2000)))
    yield (
        "`state.copy()` in Aladdins Erbe after 20 and 2,000 moves",
        f"{early:.1f} and {late:.1f} µs",
    )
    waits = [_first_prompt() for _ in range(7)]
    yield "`rulekit play tschak` to its first prompt, by the clock", f"{median(waits):.2f} s"
    for flags in ([], ["--playouts", "0"]):
        command = ["rulekit", "validate", "tschak", *flags]
        yield f"`{' '.join(command)}`", f"{median(_seconds_of(command) for _ in range(3)):.2f} s"
    printed = subprocess.check_output([sys.executable, "-c", _MEMORY_PROBE], text=True)
    sizes = " and ".join(f"{int(size) / 2**20:.0f}" for size in printed.split())
    yield "Resident memory after 100,000 and 1,000,000 games of Connect Four", f"{sizes} MB"


SECTIONS = {
    "classics": partial(shared_games, peers.CLASSICS),
    "cards": partial(shared_games, peers.CARD_GAMES),
    "boards": partial(shared_games, peers.BOARD_GAMES),
    "listing": listing,
    "search": searches,
    "zoo": zoo,
    "runners": runners,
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
