"""One table's game: which moves count, and all that a seat is told. Its caller takes turns."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rulekit.api import (
    Journal,
    Move,
    Record,
    State,
    describe,
    draft_of,
    moves_if_few,
    program_of,
    table_of,
    understand,
)
from rulekit.engine.notation import move_parser
from rulekit.engine.notation.drafts import DONE
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.functions import Fault
from rulekit.model.layout import Layout
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.presentation.bookkeeping import Bookkeeping
from rulekit.web import limits

Json = dict[str, Any]
Viewer = int | None
_MOST_VALUES = 30


def _lasting(events: list[Json]) -> list[Json]:
    return [event for event in events if event["kind"] != "show"]


def _listed(state: State, seat: int, text: str) -> Move | None:
    return next((move for move in moves_if_few(state, seat) or () if str(move) == text), None)


def _offered(move: Move) -> Json:
    arguments = [
        {"name": name, "text": text, "targets": targets, "set": isinstance(value, tuple)}
        for (name, text, targets), value in zip(move.arguments, move.args, strict=True)
    ]
    return {"text": str(move), "action": move.action, "arguments": arguments}


def _few_values(layout: Layout) -> list[Json]:
    """All that each attribute can be, so that a screen can say what a hint has ruled out."""
    found = []
    for kind in layout.piece_types.values():
        for name in kind.attributes:
            values = dict.fromkeys(layout.pieces[piece].attributes[name] for piece in kind.pieces)
            if len(values) <= _MOST_VALUES:
                spelt = [layout.spelt(value, layout.attributes[name]) for value in values]
                found.append({"type": kind.name, "attribute": name, "values": spelt})
    return found


def introduction(state: State) -> Json:
    """What a screen needs to know of the game, none of which changes in play."""
    game = state.game
    layout = program_of(state).layout
    kinds = layout.piece_types
    return {
        "name": game.name,
        "about": game.about,
        "look": game.look,
        "actions": describe(game, state.players)["actions"],
        "dice": [name for name, kind in kinds.items() if kind.sides],
        "values": _few_values(layout),
    }


def moment(state: State, before: State | None, viewer: Viewer) -> Json:
    """One step of a finished game."""
    bookkeeping = Bookkeeping(state.game)
    events = bookkeeping.events(state.events(viewer, len(before.events(viewer)) if before else 0))
    return {
        "type": "moment",
        "at": state.move_count,
        "view": bookkeeping.view(state.view(viewer)),
        "events": _lasting(events)[-limits.EVENTS_IN_A_FRAME :],
    }


class Match:
    def __init__(self, state: State, journal: Journal, resumed: bool) -> None:
        self.state = state
        self._journal, self._bookkeeping = journal, Bookkeeping(state.game)
        self._recent: deque[State] = deque(maxlen=limits.MOVES_BEHIND_IN_A_RACE)
        # By seat, the earliest move count at which the choice that it now faces was on its screen.
        self._asked_at = [state.move_count] * state.players
        # By viewer, how many events were sent. After a restart, any of them may have been.
        viewers: list[Viewer] = [None, *range(state.players)]
        self._told = {viewer: len(state.events(viewer)) if resumed else 0 for viewer in viewers}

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

    def objection(self, seat: int, text: str) -> str:
        """Why a move would be refused, or nothing. The move is not made."""
        trial = self.state.copy()
        try:
            move_parser.check_waiting(table_of(trial), seat)
            understand(trial, seat, text)
        except IllegalMove as refusal:
            return str(refusal)
        except Fault:
            return "The rules fail on this move."
        return ""

    def draft(self, seat: int, picked: Sequence[str]) -> Json:
        """What may follow these words of a move. A set that can only be closed is closed."""
        draft = draft_of(self.state, seat, picked)
        words = [option.text for option in draft.options]
        if words == [DONE]:
            return self.draft(seat, [*picked, DONE])
        return {
            "at": self.state.move_count,
            "picked": list(picked),
            "name": draft.name,
            "words": words,
            "move": draft.move and str(draft.move),
        }

    def news(self, viewer: Viewer) -> list[Json]:
        """The events since the last call. This is the only way out for a glimpse."""
        events = self.state.events(viewer, self._told[viewer])
        self._told[viewer] += len(events)
        return self._bookkeeping.events(events)[-limits.EVENTS_IN_A_FRAME :]

    def history(self, viewer: Viewer) -> list[Json]:
        """The last events that `news` has given, less the glimpses."""
        told = self._told[viewer]
        start = max(0, told - limits.EVENTS_IN_A_FRAME)
        return _lasting(self._bookkeeping.events(self.state.events(viewer, start)[: told - start]))

    def frame(self, viewer: Viewer) -> Json:
        state, view, fault = self.state, None, ""
        moves: list[Move] = []
        begun: Json = {}
        try:
            view = self._bookkeeping.view(state.view(viewer))
            if viewer is not None:
                listed = moves_if_few(state, viewer)
                moves = listed or []
                begun = {"draft": self.draft(viewer, ())} if listed is None else {}
        except RuleError as error:
            fault = str(error)
        return {
            "type": "state",
            "at": state.move_count,
            "view": view,
            "moves": [_offered(move) for move in moves[: limits.LISTED_MOVES]],
            "unlisted": max(0, len(moves) - limits.LISTED_MOVES),
            "events": self.news(viewer),
            "fault": fault,
            **begun,
        }
