"""Plays the matches of docs/bots.md, with seats rotated, and prints their table.

python benchmarks/matches.py [--games N] [MATCH ...]
"""

import argparse
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy
import pyspiel
from open_spiel.python.algorithms import mcts
from scipy.stats import binomtest

import rulekit
from rulekit.bots import SeatedBot, next_to_move, seat_bot

MOST_MOVES = 2000
PEER_SIMULATIONS = 200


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


def against_open_spiel(name: str, specs: Sequence[str], games: int) -> str:
    """The peer has no clock, so ours gets the budget that evens their mean CPU time a move."""
    game, peer_game = rulekit.load(name), pyspiel.load_game("connect_four")
    random = numpy.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, random)
    peer = mcts.MCTSBot(peer_game, 2, PEER_SIMULATIONS, evaluator, random_state=random)
    ours: list[float] = []
    theirs: list[float] = []

    def peer_move(mirror: pyspiel.State) -> str:
        began = time.thread_time()
        action = peer.step(mirror)
        theirs.append(time.thread_time() - began)
        return f"drop {action + 1}"

    def our_move(bot: SeatedBot, state: rulekit.State, seat: int) -> str:
        began = time.thread_time()
        move = bot.move(state, seat)
        ours.append(time.thread_time() - began)
        return str(move)

    peer_move(peer_game.new_initial_state())
    played, granted = [], 0.0
    for number in range(games):
        state, mirror, seat = game.start(2, number), peer_game.new_initial_state(), number % 2
        # Both stop early once the end is in sight, so a budget is more than what is spent.
        budget = statistics.fmean(theirs) * (granted / sum(ours) if ours else 1)
        bot = seat_bot(f"{specs[0]}:seconds={budget:.6f}", game)
        while not state.over:
            mover = state.waiting[0]
            move = our_move(bot, state, seat) if mover == seat else peer_move(mirror)
            granted += budget * (mover == seat)
            state.play(mover, move)
            mirror.apply_action(int(move.removeprefix("drop ")) - 1)
        assert mirror.is_terminal()
        played.append(Played(state, seat))
    spent = [f"{1000 * statistics.fmean(times):.1f} ms" for times in (ours, theirs)]
    return f"{tally(played)}, at {spent[0]} a move against {spent[1]}"


class Match(NamedTuple):
    game: str
    seats: str
    games: int
    measure: Callable[[str, Sequence[str], int], str] = contest


MATCHES = {
    "tic-tac-toe": Match("tic-tac-toe", "mcts,random", 500),
    "connect-four": Match("connect-four", "mcts,OpenSpiel", 100, against_open_spiel),
    "tschak": Match("tschak", "mcts:iterations=50,random,random,random", 40),
    "zahlen-zauber": Match("zahlen-zauber", "mcts:iterations=100,random", 200),
    "child": Match("zahlen-zauber+young", "greedy:forget=0.5,easy", 100),
    "child-race": Match("zahlen-zauber+young+quick", "random,easy", 40),
    "aladdins-erbe": Match("aladdins-erbe", "normal,normal,normal,normal", 12, finishing),
    "aladdins-erbe-easy": Match("aladdins-erbe", "easy,greedy,easy,greedy", 5, finishing),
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
