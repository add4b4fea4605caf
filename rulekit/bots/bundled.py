"""Offers the bundled bots through the hook that any plugin uses."""

from collections.abc import Callable

from rulekit.bots.greedy import GreedyBot
from rulekit.bots.levels import LEVELS
from rulekit.bots.mcts import MctsBot
from rulekit.bots.random_bot import RandomBot
from rulekit.bots.turn import Bot
from rulekit.plugins import hookimpl


@hookimpl
def rulekit_bots() -> dict[str, Callable[..., Bot]]:
    return {"random": RandomBot, "greedy": GreedyBot, "mcts": MctsBot, **LEVELS}
