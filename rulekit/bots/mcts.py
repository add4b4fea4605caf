"""The bot called `mcts`."""

from math import inf

from rulekit.api import Move
from rulekit.bots.searching import Root
from rulekit.bots.turn import Turn
from rulekit.runtime.search.descent import plant, think
from rulekit.runtime.search.tree import NONE, Tree
from rulekit.runtime.search.worths import Judge

_USUAL_ITERATIONS = 1000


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
        root = Root(turn, turn.moves)
        if not root.moves:
            return turn.random.choice(turn.moves)
        # With fewer iterations than moves it would overlook the obvious.
        search = root.search(max(self._iterations, min(len(turn.moves), _USUAL_ITERATIONS)))
        tree = Tree()
        plant(search, tree)
        judge = Judge(root.table.move_count)
        root.explore(think, search, tree, judge, seconds=self._seconds, scratch=tree)
        return turn.random.choice(turn.moves) if judge.best == NONE else root.moves[judge.best]
