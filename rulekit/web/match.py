"""One table's game: which moves count. Its caller takes turns."""

from collections import deque
from pathlib import Path

from rulekit.api import (
    Journal,
    Move,
    Record,
    State,
    moves_if_few,
    table_of,
)
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.web import limits
from rulekit.web.frames import Frames


def _listed(state: State, seat: int, text: str) -> Move | None:
    return next((move for move in moves_if_few(state, seat) or () if str(move) == text), None)


class Match:
    def __init__(self, state: State, journal: Journal, resumed: bool) -> None:
        self.state = state
        self._journal = journal
        self.frames = Frames(state, resumed)
        self._recent: deque[State] = deque(maxlen=limits.MOVES_BEHIND_IN_A_RACE)
        # By seat, the earliest move count at which the choice that it now faces was on its screen.
        self._asked_at = [state.move_count] * state.players

    @classmethod
    def resume(cls, record: Record, path: Path) -> "Match":
        return cls(record.final(), Journal(path, record.seats), resumed=True)

    @property
    def racing(self) -> bool:
        ask = table_of(self.state).pending
        return ask is not None and ask.mode == "race"

    def play(self, seat: int, text: str, at: int) -> None:
        """`at` is the move count that the mover saw. Returns once the move is on disk."""
        before = self.state
        move = self._meant(seat, text, at)
        after = before.copy()
        after.play(seat, move)
        self._journal.write(after)
        table = table_of(after)
        same_ask = table.ask is not None and table.ask == table_of(before).ask
        still_open = same_ask and (self.racing or any(table.sealed))
        for other in range(after.players):
            if other == seat or not still_open:
                self._asked_at[other] = after.move_count
        if still_open and self.racing:
            self._recent.append(before)
        else:
            self._recent.clear()
        self.state = after

    def _meant(self, seat: int, text: str, at: int) -> Move | str:
        now = self.state.move_count
        if now >= MOVES_IN_A_GAME:
            raise IllegalMove(f"This game is stopped, unfinished, after {now:,} moves.")
        if at > now:
            raise IllegalMove(f"This move follows move {at}, but only {now} have been made.")
        if at < self._asked_at[seat]:
            raise IllegalMove("Too late: the game has moved on since this move was chosen.")
        if at == now or not self.racing:
            return _listed(self.state, seat, text) or text
        # The engine can tell whether a move's target has changed only from the move as listed.
        for earlier in self._recent:
            if earlier.move_count == at and (move := _listed(earlier, seat, text)):
                return move
        raise IllegalMove("Too late: the table has changed since this move was chosen.")
