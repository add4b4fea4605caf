"""A game for one number of players, with all that stays the same from match to match."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, SupportsIndex

from rulekit.api import Game, Result, State, load, program_for, rulebook_of, seats_for
from rulekit.api.integers import as_integer, checked_count, shown
from rulekit.api.loader import GameSource
from rulekit.api.rulebook import Rulebook
from rulekit.api.state import play_answer, table_to_read
from rulekit.engine.chance import RecordedChance
from rulekit.frameworks import rewards
from rulekit.frameworks.numbering import Numbering
from rulekit.frameworks.observations import Observations
from rulekit.frameworks.steps import Progress
from rulekit.frameworks.survey import Survey
from rulekit.model.diagnostics import IllegalMove, UsageError
from rulekit.model.layout import seat_name
from rulekit.model.wording import printable

MOST_STEPS = 100_000
_MOST_NAMED = 8


def game_from(
    game: GameSource | Game,
    variants: Sequence[str],
    options: Mapping[str, object] | None,
    allow_code: bool,
) -> Game:
    if not isinstance(game, Game):
        return load(game, variants, options, allow_code)
    if variants or options:
        raise UsageError("A loaded game has its variants and options. Give them to `load`.")
    return game


class Setting:
    def __init__(
        self, game: Game, players: SupportsIndex | None, reward: object, max_steps: object
    ) -> None:
        self.game, self.players = game, seats_for(game, players)
        self.max_steps = checked_count("max_steps", max_steps, 1)
        self.program = program_for(game, self.players)
        if not self.program.asks:
            raise UsageError(printable(f"{game.name} asks nobody to move, so it has no actions."))
        self.survey = Survey(rulebook_of(game).checked(self.players).rules)
        self.numbering = Numbering(self.program, self.survey)
        self.observations = Observations(self.program, self.numbering, self.survey.has_hints)
        self.reward = rewards.chosen_kind(reward, self.program)
        self._texts: dict[int, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (rulebook_of(self.game), self.players, self.reward, self.max_steps)

    def __deepcopy__(self, _memo: object) -> "Setting":
        return self

    @property
    def is_zero_sum(self) -> bool:
        return self.reward == "margins" or (
            self.reward == "wins" and not self.survey.is_cooperative
        )

    def play(self, state: State, move: Progress, chance: RecordedChance, is_watched: bool) -> None:
        """Makes a move that is whole."""
        ask, number = table_to_read(state).ask, move.taken[0]
        assert ask is not None
        assert move.answer is not None
        is_plain = self.numbering.is_plain[ask]
        known = self._texts.get(number, "") if is_plain else ""
        text = play_answer(state, move.seat, move.answer, chance, is_watched, known)
        if is_plain:
            self._texts[number] = text

    def paid(self, result: Result | None) -> list[float]:
        """A game that goes on, or was cut off, pays nothing."""
        if result is None:
            return [0.0] * self.players
        return rewards.paid(self.reward, result, self.players, self.survey.is_cooperative)

    def action_name(self, action: object) -> str:
        number, size = as_integer(action), self.numbering.size
        if number is None or not 0 <= number < size:
            raise UsageError(
                f"There is no action {shown(action)}: they count from 0 to {size - 1}."
            )
        return self.numbering.name(number)

    def legal_number(self, progress: Progress, action: object) -> int:
        number = action if type(action) is int else as_integer(action)
        if number is not None and number in progress.options:
            return number
        legal = [f"{n} ({self.numbering.name(n)})" for n in sorted(progress.options)]
        some = ", ".join(legal[:_MOST_NAMED]) + " and more" * (len(legal) > _MOST_NAMED)
        message = f"{seat_name(progress.seat)} cannot take action {shown(action)} now."
        raise IllegalMove(printable(f"{message} The legal ones are {some}."))


@lru_cache(maxsize=16)
def _unpickled(rulebook: Rulebook, players: int, reward: str, max_steps: int) -> Setting:
    return Setting(Game(rulebook), players, reward, max_steps)
