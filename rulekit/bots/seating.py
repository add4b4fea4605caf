"""Finds a bot by name, asks it for moves, and holds it to its contract."""

import hashlib
import reprlib
from dataclasses import dataclass
from random import Random

from rulekit.api import Game, Move, State, installed_bots
from rulekit.bots.turn import Bot, open_turn
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.model.wording import choices_help


class BotError(Exception):
    """A bot raised, or gave something that is not a legal move. The message names it."""


def chance_for(state: State, purpose: str) -> Random:
    """A generator that depends on the seed and the move number alone, so games resume alike."""
    # Hashed, because a generator's state would give away a seed that went in as it is.
    digest = hashlib.sha256(f"{state.seed:x}/{state.move_count}/{purpose}".encode()).digest()
    return Random(int.from_bytes(digest))


@dataclass(frozen=True)
class SeatedBot:
    name: str
    bot: Bot

    def move(self, state: State, seat: int) -> Move:
        """The bot's legal move for a waiting seat. The state is unchanged."""
        moves = state.moves(seat)
        who = f'the bot "{self.name}" in seat P{seat + 1}'
        with open_turn(state, seat, list(moves), chance_for(state, f"bot {seat}")) as turn:
            try:
                chosen: object = self.bot.choose(turn)
            except RuleError:
                raise
            except (Exception, SystemExit) as error:
                raise BotError(f"{who} failed: {type(error).__name__}: {error}") from error
        if isinstance(chosen, Move) and chosen in moves:
            return moves[moves.index(chosen)]
        shown = f'"{chosen}"' if isinstance(chosen, Move) else reprlib.repr(chosen)
        raise BotError(f"{who} chose {shown}, which is not one of turn.moves")


def seat_bot(spec: str, game: Game, also_known: tuple[str, ...] = ()) -> SeatedBot:
    """A new bot for a seat. `also_known` are the caller's own kinds of seat, for suggestions."""
    name, colon, _ = spec.partition(":")
    factories = installed_bots(game)
    if name not in factories:
        known = choices_help("choice", name, [*also_known, *sorted(factories)])
        raise UsageError(f'there is no bot called "{name}". {known}')
    if colon:
        raise UsageError(f'the bot "{name}" takes no settings: write {name}, not {spec}')
    try:
        return SeatedBot(name, factories[name]())
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BotError(f'the bot "{name}" failed to start: {cause}') from error
