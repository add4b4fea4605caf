"""One table's game and its record: which moves count, and who plays. Its caller takes turns.

Whatever changes the match is on disk when its method returns, or else has not happened.
"""

from collections import deque
from collections.abc import Collection, Sequence
from functools import reduce

from rulekit.api import (
    Journal,
    Mark,
    Move,
    State,
    filming,
    forced_move,
    marked,
    moves_if_few,
    resealed,
    taken_back,
    unsealed,
)
from rulekit.api.seating import as_it_stands, broken_off, given_up_by, heirs, named
from rulekit.api.state import history_of, stills_of, table_to_read
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.presentation.look import look_of
from rulekit.web import limits
from rulekit.web.frames import Frames, Viewer
from rulekit.web.replay import Replay, opening_of
from rulekit.web.store import HUMAN


def _listed(state: State, seat: int, text: str) -> Move | None:
    return next((move for move in moves_if_few(state, seat) or () if str(move) == text), None)


def _is_race(state: State) -> bool:
    ask = table_to_read(state).pending
    return ask is not None and ask.mode == "race"


class Match:
    """`state` has its seats noted. One that is only `for_review` goes no further."""

    def __init__(
        self, state: State, journal: Journal, resumed: bool, for_review: bool = False
    ) -> None:
        self.state, self._journal = state, journal
        self._replay: Replay | None = None
        self._recent: deque[State] = deque(maxlen=limits.MOVES_BEHIND_IN_A_RACE)
        # The seats that are choosing another move in place of the one that they have sealed.
        self.changing: set[int] = set()
        self.races = 0
        look_of(state.game, state.players)  # Made here, so that the event loop finds it ready.
        self._start_from(state, resumed)
        if for_review and not self.state.over:
            self.state, self.racing, self.cut_short = broken_off(state, ()), False, True

    def _start_from(self, state: State, resumed: bool) -> None:
        self.frames = Frames(state, resumed)
        # By seat, the earliest move count at which the choice that it now faces was on its screen.
        self.asked_at = [state.move_count] * state.players
        self.moved = {step.seat for step in history_of(state).steps}
        self.races += 1
        self._recent.clear()
        self.changing.clear()
        self._read_marks(state)

    def _read_marks(self, state: State) -> None:
        history = history_of(state)
        kinds, marks = list(history.seats), history.marks
        for mark in marks:
            kinds[mark.seat] = mark.by or kinds[mark.seat]
        self.kinds = kinds
        self.resigned = {mark.seat for mark in marks if mark.kind == "resign"}
        self.undos = sum(mark.kind == "undo" for mark in marks)
        self.given_up_by = None if state.over else given_up_by(state)
        self.cut_short = self.given_up_by is not None
        state = as_it_stands(state)
        self.state, self.racing = state, _is_race(state)

    def _mark(self, *marks: Mark) -> None:
        after = reduce(marked, marks, self.state)
        self._journal.write(after)
        self._read_marks(after)

    @property
    def has_playback(self) -> bool:
        """Whether the last move has beats. Its frames are large, and are watched for seconds."""
        return bool(stills_of(self.state))

    def faced_by(self, viewer: Viewer) -> State:
        """The state from which this viewer's frames and choices come."""
        if viewer is None or viewer not in self.changing:
            return self.state
        return unsealed(self.state, viewer)

    def play(self, seat: int, text: str, at: int, stand_in: str = "") -> None:
        """`at` is the move count that the mover saw. A `stand_in` is a bot that moves just once."""
        before = self.state
        move = self._meant(seat, text, at)
        after = marked(before, Mark("takeover", seat, by=stand_in)) if stand_in else before.copy()
        with filming(after):
            after.play(seat, move)
        if stand_in:
            after = marked(after, Mark("takeover", seat, by=HUMAN))
        self._journal.write(after)
        table, racing = table_to_read(after), _is_race(after)
        same_ask = table.ask is not None and table.ask == table_to_read(before).ask
        still_open = same_ask and (self.racing or any(table.sealed))
        for other in range(after.players):
            if other == seat or not still_open:
                self.asked_at[other] = after.move_count
                self.changing.discard(other)
        if still_open and self.racing:
            self._recent.append(before)
        else:
            self._recent.clear()
        self.moved.add(seat)
        self.races += racing and not self.racing
        self.state, self.racing = after, racing

    def _meant(self, seat: int, text: str, at: int) -> Move | str:
        now = self.state.move_count
        if now >= MOVES_IN_A_GAME:
            raise IllegalMove(f"This game is stopped, unfinished, after {now:,} moves.")
        if at > now:
            raise IllegalMove(f"This move follows move {at}, but only {now} have been made.")
        if at < self.asked_at[seat]:
            raise IllegalMove("Too late: the game has moved on since this move was chosen.")
        if at == now or not self.racing:
            return _listed(self.state, seat, text) or text
        # The engine can tell whether a move's target has changed only from the move as listed.
        for earlier in self._recent:
            if earlier.move_count == at and (move := _listed(earlier, seat, text)):
                return move
        raise IllegalMove("Too late: the table has changed since this move was chosen.")

    def reopen(self, seat: int) -> None:
        """The seat may choose again. What it has sealed stands until it does."""
        unsealed(self.state, seat)
        self.changing.add(seat)

    def change(self, seat: int, text: str, at: int) -> None:
        self._meant(seat, text, at)
        after = resealed(self.state, seat, text)
        self._journal.write(after)
        self.state = after
        self.changing.discard(seat)

    def rename(self, names: Sequence[str]) -> None:
        after = named(self.state, names)
        self._journal.write(after)
        self.state = after

    def hand_over(self, seat: int, kind: str) -> None:
        self._mark(Mark("takeover", seat, by=kind))
        self.changing.discard(seat)

    def resign(self, seat: int, bot: str) -> None:
        """The bot plays on in that seat, unless nobody is left to play on for."""
        gone = self.resigned | {seat}
        people = [other for other, kind in enumerate(self.kinds) if kind == HUMAN]
        goes_on = set(people) - gone and not heirs(self.state, seat)
        self._mark(Mark("resign", seat), *([Mark("takeover", seat, by=bot)] if goes_on else []))
        self.changing -= {seat} if goes_on else set(self.changing)

    def replay(self) -> Replay:
        self._replay = self._replay or Replay(opening_of(self.state))
        self._replay.follow(history_of(self.state).steps)
        return self._replay

    def last_choice(self, seats: Collection[int], skips_forced: bool) -> tuple[int, State]:
        """The last of these seats to have moved, and the state that it moved from."""
        replay, most = self.replay(), limits.MOVES_TAKEN_BACK
        steps = list(enumerate(history_of(self.state).steps))
        for at, step in reversed(steps[-most:]):
            if step.seat in seats:
                earlier = replay.after(at)
                if not (skips_forced and forced_move(earlier, step.seat)):
                    return step.seat, earlier
        if len(steps) > most:
            raise IllegalMove(f"A takeback reaches back at most {most} moves.")
        raise IllegalMove("You have no move to take back.")

    def take_back(self, seat: int, to: int) -> None:
        after = taken_back(self.state, self.replay().after(to), seat)
        self._journal.write(after)
        self._start_from(after, resumed=True)
