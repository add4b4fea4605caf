"""The bot called `random`."""

from rulekit.api import Move
from rulekit.bots.turn import Turn


class RandomBot:
    """Plays any legal move, each as likely as the next."""

    def choose(self, turn: Turn) -> Move:
        return turn.random.choice(turn.moves)
