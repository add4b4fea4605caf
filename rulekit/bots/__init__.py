"""Players. A bot gets a `Turn` and gives back a move: it sees samples, never the true state."""

from rulekit.bots.roster import installed_bots, plugin_problems
from rulekit.bots.seated_bot import BotError, SeatedBot, chance_for, next_to_move, racing, seat_bot
from rulekit.bots.turn import Bot, Turn

__all__ = [
    "Bot",
    "BotError",
    "SeatedBot",
    "Turn",
    "chance_for",
    "installed_bots",
    "next_to_move",
    "plugin_problems",
    "racing",
    "seat_bot",
]
