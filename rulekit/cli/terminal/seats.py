"""Who sits where, who moves next, and when a bot in a race is ready."""

import math
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from random import Random

import click

from rulekit.api import Game, State
from rulekit.bots import BotError, SeatedBot, next_to_move, racing, seat_bot
from rulekit.model.diagnostics import UsageError
from rulekit.model.layout import seat_name
from rulekit.model.wording import printable

HUMAN = "human"
STAND_IN = "normal"
USUAL_PACE = 0.8
_NAMED = re.compile(r"human\s*:\s*name\s*=(.*)", re.IGNORECASE | re.DOTALL)
_LONGEST_NAME = 24
# A person needs about this many paces to find a card and type its number.
_PACES_TO_RACE = 4
_COMMA_BEFORE_SETTING = re.compile(r",\s*(?=\w+\s*=)")


def _a_number(_context: click.Context, _option: click.Parameter, value: float) -> float:
    if math.isnan(value):  # It lies outside no range.
        raise click.BadParameter("it must be a number of seconds.")
    return value


seats_option = click.option(
    "--seats",
    metavar="LIST",
    help="Who sits in each seat, such as human:name=Ann,easy,hard:forget=0.5. "
    "It sets the number of players.",
)
pace_option = click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    callback=_a_number,
    default=USUAL_PACE,
    show_default=True,
    metavar="SECONDS",
    help="How long a bot's move stays on a terminal, and their speed in a race. "
    "0 also skips the game's pauses.",
)


def parse_seats(text: str) -> list[str]:
    """A setting after a comma belongs to the seat before: mcts:seconds=1,slow=2,human is two."""
    specs = [spec.strip() for spec in _COMMA_BEFORE_SETTING.sub(":", text).split(",")]
    if not all(specs):
        raise UsageError(f'--seats takes a list such as human,easy, not "{text}"')
    return [HUMAN if spec.casefold() == HUMAN else spec for spec in specs]


def usual_players(game: Game) -> int:
    """The fewest players, but with an opponent if the game allows one."""
    return 2 if 2 in game.players else game.players[0]


def usual_seats(players: int) -> list[str]:
    return [HUMAN] + [STAND_IN] * (players - 1)


def _name_in(spec: str) -> str:
    if not (found := _NAMED.fullmatch(spec)):
        return ""
    name = " ".join(found[1].split())
    if not 0 < len(name) <= _LONGEST_NAME or name != printable(name):
        raise UsageError(f"a name has 1 to {_LONGEST_NAME} letters, as in human:name=Ann")
    return name


class Seats:
    """`names` are what the story calls each seat, if not P1. `sitters` say who sits there."""

    def __init__(self, specs: Sequence[str], game: Game, names: Sequence[str] = ()) -> None:
        given = list(map(_name_in, specs))
        self.specs = specs = tuple(HUMAN if n else s for n, s in zip(given, specs, strict=True))
        self.names = [new or old for new, old in zip_longest(given, names, fillvalue="")]
        folded = [(name or seat_name(seat)).casefold() for seat, name in enumerate(self.names)]
        if twice := [name for name in given if name and folded.count(name.casefold()) > 1]:
            raise UsageError(f'two seats would be called "{twice[0]}"')
        self.people = [seat for seat, spec in enumerate(specs) if spec == HUMAN]
        try:
            self.bots = {
                seat: seat_bot(spec, game, also_known=(HUMAN,), with_people=bool(self.people))
                for seat, spec in enumerate(specs)
                if spec != HUMAN
            }
        except BotError as error:
            raise click.ClickException(printable(str(error))) from error
        self.sitters = [
            name or ("you" if [seat] == self.people else spec)
            for seat, (spec, name) in enumerate(zip(specs, self.names, strict=True))
        ]

    def hand_over(self, seat: int, game: Game) -> None:
        """To a bot. The lists are changed in place, since the display has them too."""
        self.people.remove(seat)
        self.bots[seat] = seat_bot(STAND_IN, game, with_people=True)
        self.sitters[seat] = STAND_IN

    def next_to_move(self, state: State) -> int:
        """With no clock to decide a race, people take turns in it and bots draw lots."""
        waiting = state.waiting
        if racing(state) and any(seat in self.people for seat in waiting):
            return waiting[state.move_count % len(waiting)]
        return next_to_move(state, self.bots)


class RaceClock:
    """Gives each bot a time for its next move, uneven as a person's."""

    def __init__(self, pace: float, bots: Mapping[int, SeatedBot]) -> None:
        usual = max(pace * _PACES_TO_RACE, 0.05)
        self._intervals = {seat: usual * bot.slow for seat, bot in bots.items()}
        self._due: dict[int, float] = {}
        self._random = Random()

    def first(self, bots: Iterable[int]) -> tuple[float, int] | None:
        """The time and seat of the first of these bots to be ready."""
        now = time.monotonic()
        self._due = {
            seat: self._due.get(seat)
            or now + self._intervals[seat] * self._random.uniform(0.7, 1.3)
            for seat in bots
        }
        return min(((due, seat) for seat, due in self._due.items()), default=None)

    def moved(self, seat: int) -> None:
        self._due.pop(seat, None)

    def postpone(self, seconds: float) -> None:
        self._due = {seat: due + seconds for seat, due in self._due.items()}
