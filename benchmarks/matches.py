"""Plays the matches of docs/playing/bots.md, with seats rotated, and prints their table.

python benchmarks/matches.py [--games N] [MATCH ...]
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import rivals
from scipy.stats import binomtest, ttest_1samp

import rulekit
from rulekit.bots import next_to_move, seat_bot

MOST_MOVES = 2000


class Played(NamedTuple):
    """A game that is over or cut off, and the seat of the first bot named."""

    state: rulekit.State
    seat: int

    @property
    def won(self) -> bool:
        return self.state.result is not None and self.state.result.winners == (self.seat,)

    @property
    def lost(self) -> bool:
        result = self.state.result
        return result is not None and not result.draw and self.seat not in result.winners


def play(game: rulekit.Game, specs: Sequence[str], number: int) -> Played:
    players = len(specs)
    bots = {(number + offset) % players: seat_bot(spec, game) for offset, spec in enumerate(specs)}
    state = game.start(players, seed=number)
    while not state.over and state.move_count < MOST_MOVES:
        seat = next_to_move(state, bots)
        state.play(seat, bots[seat].move(state, seat))
    return Played(state, number % players)


def share(count: int, games: int) -> str:
    low, high = binomtest(count, games).proportion_ci(method="wilson")
    return f"{count / games:.0%} ({100 * low:.0f} to {100 * high:.0f})"


def tally(played: Sequence[Played]) -> str:
    won, lost = sum(game.won for game in played), sum(game.lost for game in played)
    return (
        f"wins {share(won, len(played))}: {won} won, {lost} lost, {len(played) - won - lost} tied"
    )


def series(name: str, specs: Sequence[str], games: int) -> Iterator[Played]:
    name, *variants = name.split("+")
    game = rulekit.load(name, variants)
    return (play(game, specs, number) for number in range(games))


def contest(name: str, specs: Sequence[str], games: int) -> str:
    return tally(list(series(name, specs, games)))


def finishing(name: str, specs: Sequence[str], games: int) -> str:
    states = [played.state for played in series(name, specs, games)]
    turns = [sum(event["kind"] == "turn" for event in state.events(None)) for state in states]
    finished = share(sum(state.over for state in states), games)
    median = statistics.median(turns)
    return f"{finished} finish, in a median of {median:.0f} turns ({min(turns)} to {max(turns)})"


def team_contest(name: str, specs: Sequence[str], games: int) -> str:
    results = [(played.state.result, played.seat) for played in series(name, specs, games)]
    won = sum(result is not None and seat in result.winners for result, seat in results)
    return f"wins {share(won, games)}: {won} won"


def mean(values: Sequence[float]) -> str:
    middle = statistics.fmean(values)
    if len(set(values)) == 1:
        return f"{middle:.1f}"
    low, high = ttest_1samp(values, 0).confidence_interval()
    return f"{middle:.1f} ({low:.1f} to {high:.1f})"


def scoring(name: str, specs: Sequence[str], games: int) -> str:
    results = [played.state.result for played in series(name, specs, games)]
    return f"scores {mean([result.scores[0] if result else 0 for result in results])}"


def against_mcts(_name: str, specs: Sequence[str], games: int) -> str:
    played, clock = rivals.connect_four(specs[0], games)
    return f"{tally([Played(*game) for game in played])}, {clock}"


def against_ismcts(_name: str, specs: Sequence[str], games: int) -> str:
    leads, clock = rivals.hearts(specs[0], games)
    return f"leads by {mean(leads)} points for each seat and deal, {clock}"


class Match(NamedTuple):
    game: str
    seats: str
    games: int
    measure: Callable[[str, Sequence[str], int], str] = contest


MATCHES = {
    "deck-builder": Match("deck-builder", "hard,plan:money", 6),
    "deck-builder-normal": Match("deck-builder", "normal,plan:money", 12),
    "hanabi": Match("hanabi", "hard,hard", 5, scoring),
    "liars-dice": Match("liars-dice", "normal,greedy", 2000),
    "spades": Match("spades", "normal,random,normal,random", 50, team_contest),
    "connect-four": Match("connect-four", "mcts,MCTSBot", 120, against_mcts),
    "hearts": Match("hearts", "mcts:practice=250,ISMCTSBot", 120, against_ismcts),
    "tic-tac-toe": Match("tic-tac-toe", "mcts,random", 200),
    "tschak": Match("tschak", "mcts:iterations=50,random,random,random", 20),
    "child": Match("zahlen-zauber+young", "greedy:forget=0.5,easy", 100),
    "child-race": Match("zahlen-zauber+young+quick", "random,easy", 40),
    "aladdins-erbe": Match("aladdins-erbe", "normal,normal,normal,normal", 20, finishing),
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays the bots' matches.")
    parser.add_argument("names", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--games", type=int, help="games in each match, in place of its own count")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in MATCHES]:
        parser.error(f"there is no match called {unknown[0]}")
    if given.games is not None and given.games < 1:
        parser.error("--games is a number from 1 up")
    row = partial(print, "|", flush=True)
    row("Game | Seats | Games | Result | CPU |\n|---|---|---|---|---|")
    for name in given.names or MATCHES:
        game, seats, games, measure = MATCHES[name]
        games, began = given.games or games, time.process_time()
        result = measure(game, seats.split(","), games)
        row(f"{game} | `{seats}` | {games} | {result} | {time.process_time() - began:.0f} s |")


if __name__ == "__main__":
    main()
