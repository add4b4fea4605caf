"""The bot called `mcts`."""

from math import inf
from time import thread_time

from rulekit.api import Move
from rulekit.bots.practising import habits_for
from rulekit.bots.searching import Root
from rulekit.bots.turn import Turn
from rulekit.runtime.practice.contest import Contest, affords_playouts, compare
from rulekit.runtime.practice.habits import Habits, Pad
from rulekit.runtime.program import Program
from rulekit.runtime.search.descent import plant, think
from rulekit.runtime.search.tree import NONE, Tree
from rulekit.runtime.search.worths import Judge

_USUAL_ITERATIONS = 1000
_MOST_PRACTICE = 100_000
# Of the time for a move, while there is practice left to do.
_SHARE_FOR_PRACTICE = 0.8


class MctsBot:
    """Information-set Monte Carlo tree search. It stops at whichever budget runs out first."""

    def __init__(
        self, *, iterations: float | None = None, seconds: float | None = None, practice: float = 0
    ) -> None:
        if iterations is not None and (iterations < 1 or iterations % 1):
            raise ValueError("iterations is a whole number from 1 up")
        if seconds is not None and seconds <= 0:
            raise ValueError("seconds is a number above 0")
        if not 0 <= practice <= _MOST_PRACTICE:
            raise ValueError(f"practice is a number from 0 to {_MOST_PRACTICE}")
        self._practice = practice
        self._iterations = iterations or (inf if seconds else _USUAL_ITERATIONS)
        self._seconds = seconds or inf

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        root = Root(turn, turn.moves)
        if not root.moves:
            return turn.random.choice(turn.moves)
        began = thread_time()
        habits = habits_for(root.table.program, self._practice, _SHARE_FOR_PRACTICE * self._seconds)
        seconds = max(self._seconds - (thread_time() - began), self._seconds / 10)
        best = self._compare(root, habits, seconds) if habits else self._grow_tree(root, seconds)
        return turn.random.choice(turn.moves) if best == NONE else root.moves[best]

    def habits_alone(self, program: Program) -> Habits | None:
        """Its habits, if it would always play their favourite, so that a study needs no samples."""
        habits = habits_for(program, self._practice) if self._seconds == inf else None
        if not habits or habits.style.is_blind or affords_playouts(habits, self._iterations):
            return None
        return habits

    def _compare(self, root: Root, habits: Habits, seconds: float) -> int:
        if habits.style.is_blind:
            root.follow_hints()
        search, contest = root.search(self._iterations), Contest(len(root.moves))
        root.explore(compare, search, contest, habits, Pad(), seconds=seconds, constant=habits)
        return contest.best

    def _grow_tree(self, root: Root, seconds: float) -> int:
        # With fewer iterations than moves it would overlook the obvious.
        search = root.search(max(self._iterations, min(len(root.moves), _USUAL_ITERATIONS)))
        tree, judge = Tree(), Judge(root.table.move_count)
        plant(search, tree)
        root.explore(think, search, tree, judge, seconds=seconds, scratch=tree)
        return judge.best
