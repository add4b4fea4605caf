"""A loaded game, from which matches start."""

from collections.abc import Iterator
from typing import Any, SupportsIndex

from rulekit.api import description
from rulekit.api.failures import failed_match
from rulekit.api.history import History
from rulekit.api.integers import as_integer, checked_count, chosen_seed, shown
from rulekit.api.rulebook import Rulebook
from rulekit.api.state import State, keep_stills
from rulekit.api.watchers import Watchers
from rulekit.engine import driver, events, random_play
from rulekit.engine.camera import Still
from rulekit.engine.chance import RecordedChance
from rulekit.engine.random_play import Result
from rulekit.language.box.inventory import word_at
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, UsageError
from rulekit.model.functions import Fault
from rulekit.model.wording import printable
from rulekit.reader import to_yaml
from rulekit.reader.overlays.merge import merge
from rulekit.runtime.program import Program

# Advice that says nothing about how a sheet was read.
_OF_RULES = ("open-secret", "hidden-it", "unordered-hand")


class Game:
    """A game with its variants and options settled. `rulekit.load` makes one."""

    def __init__(self, rulebook: Rulebook) -> None:
        rulebook.checked(rulebook.players[0])
        self._rulebook = rulebook
        self._watchers = Watchers(rulebook)
        self.name = word_at(rulebook.rules, "name")
        self.about = word_at(rulebook.rules, "about").strip()
        self.players = rulebook.players
        self.variants = rulebook.variants

    def __repr__(self) -> str:
        return f"<Game {self.name!r}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self._rulebook,)

    @property
    def options(self) -> dict[str, Any]:
        return dict(self._rulebook.values)

    def _seats(self, players: SupportsIndex | None) -> int:
        if players is None:
            return self.players[0]
        number = as_integer(players)
        if number is None or number not in self.players:
            low, high = self.players[0], self.players[-1]
            allowed = f"{low} to {high}" if low < high else str(low)
            message = f"{self.name} is for {allowed} players, not {shown(players)}."
            raise UsageError(printable(message))
        return number

    def _program(self, players: SupportsIndex | None) -> Program:
        return self._rulebook.program(self._seats(players))

    def start(
        self, players: SupportsIndex | None = None, seed: SupportsIndex | None = None
    ) -> State:
        """Sets up a match. The defaults are the fewest players and a random seed."""
        seed = chosen_seed(seed)
        return begin_match(self, self._program(players), seed, RecordedChance(seed, 0))

    def playouts(
        self,
        count: SupportsIndex,
        players: SupportsIndex | None = None,
        seed: SupportsIndex | None = None,
        max_moves: SupportsIndex = limits.MOVES_IN_A_GAME,
    ) -> Iterator[Result]:
        """The results of games in which everyone plays at random."""
        count = checked_count("count", count)
        max_moves = checked_count("max_moves", max_moves)
        return random_play.playouts(self._program(players), chosen_seed(seed), count, max_moves)

    @property
    def look(self) -> dict[str, dict[str, str]]:
        return description.look(self._rulebook)


# For the rest of the package. They are not methods, because those of `Game` are public.


def rulebook_of(game: Game) -> Rulebook:
    return game._rulebook


def seats_for(game: Game, players: SupportsIndex | None) -> int:
    """The number of seats, by default the fewest. Raises UsageError if the game has no such."""
    return game._seats(players)


def program_for(game: Game, players: int | None) -> Program:
    return game._program(players)


def begin_match(
    game: Game,
    program: Program,
    seed: int,
    chance: RecordedChance,
    watched: bool = True,
    films: bool = False,
) -> State:
    """Unless `watched`, plugins hear nothing of the setup."""
    stills: list[Still] = []
    try:
        table = driver.start(program, chance, pauses=stills if films else None)
    except Fault as fault:
        error = driver.rule_error(fault, program.span)
        raise failed_match(error, program, seed, [], bool(chance.outcomes)) from None
    history = History(game._rulebook, program.layout.players, seed, tuple(chance.outcomes))
    if watched:
        game._watchers.tell(game, table, events.Log())
    state = State(game, program, table, seed, history, game._watchers, not game._rulebook.plugins)
    keep_stills(state, stills)
    return state


def describe(game: Game, players: int | None = None) -> dict[str, Any]:
    return description.describe(game._rulebook, game._seats(players))


def merged_rules(game: Game) -> str:
    """With the cells that were set, under `rows`."""
    rulebook = game._rulebook
    cells = rulebook.checked(rulebook.players[0]).cells
    return to_yaml(merge(rulebook.rules, cells.overlay(rulebook.rules.span), None))


def sheet_advice(game: Game) -> list[Diagnostic]:
    """Where a sheet may have been misread, which bears on whatever is done with the game."""
    found = game._rulebook.report.diagnostics
    return [each for each in found if each.severity == "advice" and each.code not in _OF_RULES]
