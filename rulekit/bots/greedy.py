"""The bot called `greedy`."""

from rulekit.api import Move
from rulekit.bots.searching import Root
from rulekit.bots.turn import Turn
from rulekit.runtime.search.glances import Glances, glance

# Effort is counted in moves tried, not in seconds, so that a seeded game repeats anywhere.
_TRIES = 240
_MOST_SAMPLES = 16
_MOST_MOVES = 600


class GreedyBot:
    """Tries each move on a few samples, and plays the one that leaves it furthest ahead."""

    def choose(self, turn: Turn) -> Move:
        if len(turn.moves) == 1:
            return turn.moves[0]
        # The shuffled order is also what breaks ties.
        moves = turn.random.sample(turn.moves, min(len(turn.moves), _MOST_MOVES))
        root = Root(turn, moves)
        if not (count := len(root.moves)):
            return moves[0]
        samples, glances = max(1, min(_MOST_SAMPLES, _TRIES // count)), Glances(count)
        root.explore(glance, root.search(samples * count), glances)
        outcomes = zip(root.moves, glances.totals, glances.tries, strict=True)
        means = {move: total / tries for move, total, tries in outcomes if tries}
        return max(means, key=means.__getitem__, default=moves[0])
