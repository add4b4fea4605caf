"""The bot called `mcts`."""

from itertools import count
from math import inf
from time import thread_time

from rulekit.api import Move
from rulekit.bots.search.judging import too_dear_to_retry
from rulekit.bots.search.walking import Search
from rulekit.bots.turn import Turn
from rulekit.model.functions import Fault

_USUAL_ITERATIONS = 1000
_ITERATIONS_BETWEEN_LOOKS = 16


class MctsBot:
    """Information-set Monte Carlo tree search. It stops at whichever budget runs out first."""

    def __init__(self, *, iterations: float | None = None, seconds: float | None = None) -> None:
        if iterations is not None and (iterations < 1 or iterations % 1):
            raise ValueError("iterations is a whole number from 1 up")
        if seconds is not None and seconds <= 0:
            raise ValueError("seconds is a number above 0")
        self._iterations = iterations or (inf if seconds else _USUAL_ITERATIONS)
        self._seconds = seconds or inf

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        deadline = thread_time() + self._seconds
        # With fewer iterations than moves it would overlook the obvious.
        iterations = max(self._iterations, min(len(turn.moves), _USUAL_ITERATIONS))
        search = Search(turn)
        for done in count(1):
            try:
                search.iterate()
            except Fault as fault:
                # A sample may contradict earlier play.
                if too_dear_to_retry(fault):
                    break
            left = iterations - done
            if not left or search.root.proof or thread_time() >= deadline:
                break
            if done % _ITERATIONS_BETWEEN_LOOKS == 0 and search.root.is_decided(left):
                break
        return search.best() or turn.random.choice(turn.moves)
