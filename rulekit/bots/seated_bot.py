"""Finds a bot by name, asks it for moves, and holds it to its contract."""

import hashlib
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from rulekit.api import Game, Move, State, table_of
from rulekit.bots.bot_settings import own_settings, read_settings, refusal
from rulekit.bots.choices import moves_to_choose_from
from rulekit.bots.levels import Level
from rulekit.bots.plans import PLAN, plan_names
from rulekit.bots.roster import installed_bots
from rulekit.bots.turn import Bot, open_turn
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.model.layout import seat_name
from rulekit.model.wording import choices_help
from rulekit.plugins.guarded_calls import describe_exception


class BotError(Exception):
    """A bot raised, or gave something that is not a legal move. The message names it."""


def chance_for(state: State, purpose: str) -> Random:
    """A generator that depends on the seed and the move number alone, so games resume alike."""
    # Hashed, because a generator's state would give away a seed that went in as it is.
    digest = hashlib.sha256(f"{state.seed:x}/{state.move_count}/{purpose}".encode()).digest()
    return Random(int.from_bytes(digest))


@dataclass(frozen=True)
class SeatedBot:
    """`slow` is how many times as long as usual it takes over a move in a race."""

    name: str
    bot: Bot
    forget: float = 0
    slow: float = 1

    def move(self, state: State, seat: int) -> Move:
        """The bot's legal move for a waiting seat. The state is unchanged."""
        who = f'the bot "{self.name}" in seat {seat_name(seat)}'
        random = chance_for(state, f"bot {seat}")
        moves, has_all = moves_to_choose_from(state, seat, random)
        with open_turn(state, seat, list(moves), random, self.forget, has_all) as turn:
            try:
                chosen: object = self.bot.choose(turn)
            except RuleError:
                raise
            except (Exception, SystemExit) as error:
                raise BotError(f"{who} failed: {describe_exception(error)}") from error
        if isinstance(chosen, Move) and chosen in moves:
            return moves[moves.index(chosen)]
        shown = f'"{chosen}"' if isinstance(chosen, Move) else reprlib.repr(chosen)
        raise BotError(f"{who} chose {shown}, which is not one of turn.moves")


def seat_bot(
    spec: str, game: Game, also_known: tuple[str, ...] = (), *, with_people: bool = False
) -> SeatedBot:
    """A new bot for a seat. `also_known` are the caller's own kinds of seat, for suggestions.

    `with_people` puts a time limit on a level's search, at the price that it may not repeat.
    """
    name, *parts = spec.split(":")
    factories = installed_bots(game)
    if name in also_known:
        raise refusal(spec, "only a bot takes settings")
    if name == PLAN and name not in factories:
        name = _plan_named(spec, parts.pop(0).strip() if parts else "", game)
    if name not in factories:
        known = choices_help("choice", name, [*also_known, *sorted(factories)])
        raise UsageError(f'there is no bot called "{name}". {known}')
    factory = factories[name]
    given = read_settings(spec, parts, own_settings(factory))
    settings: dict[str, float] = {"forget": 0, "slow": 1}
    if isinstance(factory, Level):
        settings = {"forget": factory.forget, "slow": factory.slow}
        if with_people and "iterations" not in given:
            settings["seconds"] = factory.patience
    settings |= given
    forget, slow = settings.pop("forget"), settings.pop("slow")
    try:
        return SeatedBot(name, factory(**settings), forget, slow)
    except (Exception, SystemExit) as error:
        if settings and isinstance(error, ValueError):
            raise refusal(spec, str(error)) from None
        cause = describe_exception(error)
        raise BotError(f'the bot "{name}" failed to start: {cause}') from error


def _plan_named(spec: str, plan: str, game: Game) -> str:
    plans = plan_names(game)
    if plan in plans:
        return f"{PLAN}:{plan}"
    if not plans:
        raise refusal(spec, f"{game.name} has no plans. They are written under `bots: plans:`.")
    if not plan:
        raise refusal(spec, f"the plan needs its name, as in {PLAN}:{plans[0]}")
    raise refusal(spec, f'there is no plan called "{plan}". {choices_help("plan", plan, plans)}')


def racing(state: State) -> bool:
    ask = table_of(state).pending
    return ask is not None and len(state.waiting) > 1 and ask.mode == "race"


def next_to_move(state: State, bots: Mapping[int, SeatedBot]) -> int:
    """Who moves next when no clock runs. A race is drawn by lot, with fewer lots for the slow."""
    waiting = state.waiting
    if not racing(state):
        return waiting[0]
    speeds = [1 / bots[seat].slow if seat in bots else 1 for seat in waiting]
    return chance_for(state, "race").choices(waiting, speeds)[0]
