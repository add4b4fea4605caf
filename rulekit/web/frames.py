"""All that a browser is told of a game: its frames, and the moments of its review."""

from collections.abc import Sequence
from typing import Any

from rulekit.api import (
    Move,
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
from rulekit.presentation.bookkeeping import Bookkeeping
from rulekit.presentation.look import look_of
from rulekit.web import assets, limits
from rulekit.web.catalogue import Offer

Json = dict[str, Any]
Viewer = int | None


def _lasting(events: list[Json]) -> list[Json]:
    return [event for event in events if event["kind"] != "show"]


def _offered(move: Move) -> Json:
    arguments = [
        {"name": name, "text": text, "targets": targets, "set": isinstance(value, tuple)}
        for (name, text, targets), value in zip(move.arguments, move.args, strict=True)
    ]
    return {"text": str(move), "action": move.action, "arguments": arguments}


def introduction(state: State, offer: Offer | None) -> Json:
    """What a screen needs to know of the game, none of which changes in play."""
    game = state.game
    layout = program_of(state).layout
    kinds = layout.piece_types
    return {
        "name": game.name,
        "about": game.about,
        "actions": describe(game, state.players)["actions"],
        "dice": [name for name, kind in kinds.items() if kind.sides],
    } | assets.introduction(game, state.players, offer)


def moment(state: State, before: State | None, viewer: Viewer) -> Json:
    """One step of a finished game."""
    bookkeeping = Bookkeeping(state.game)
    events = bookkeeping.events(state.events(viewer, len(before.events(viewer)) if before else 0))
    dressed = look_of(state.game, state.players).dressed
    return {
        "type": "moment",
        "at": state.move_count,
        "view": dressed(bookkeeping.view(state.view(viewer))),
        "events": dressed(_lasting(events)[-limits.EVENTS_IN_A_FRAME :]),
    }


def objection(state: State, seat: int, text: str) -> str:
    """Why a move would be refused, or nothing. The move is not made."""
    trial = state.copy()
    try:
        move_parser.check_waiting(table_of(trial), seat)
        understand(trial, seat, text)
    except IllegalMove as refusal:
        return str(refusal)
    except Fault:
        return "The rules fail on this move."
    return ""


def draft(state: State, seat: int, picked: Sequence[str]) -> Json:
    """What may follow these words of a move. A set that can only be closed is closed."""
    begun = draft_of(state, seat, picked)
    words = [option.text for option in begun.options]
    if words == [DONE]:
        return draft(state, seat, [*picked, DONE])
    return {
        "at": state.move_count,
        "picked": list(picked),
        "name": begun.name,
        "words": words,
        "move": begun.move and str(begun.move),
    }


class Frames:
    """Remembers what each viewer has been sent, so that nothing is sent twice."""

    def __init__(self, state: State, resumed: bool) -> None:
        self._bookkeeping = Bookkeeping(state.game)
        self._dressed = look_of(state.game, state.players).dressed
        # By viewer, how many events were sent. After a restart, any of them may have been.
        viewers: list[Viewer] = [None, *range(state.players)]
        self._told = {viewer: len(state.events(viewer)) if resumed else 0 for viewer in viewers}

    def _news(self, state: State, viewer: Viewer) -> list[Json]:
        """The events since the last call. This is the only way out for a glimpse."""
        events = state.events(viewer, self._told[viewer])
        self._told[viewer] += len(events)
        return self._bookkeeping.events(events)[-limits.EVENTS_IN_A_FRAME :]

    def history(self, state: State, viewer: Viewer) -> list[Json]:
        """The last events that frames have given, less the glimpses."""
        told = self._told[viewer]
        start = max(0, told - limits.EVENTS_IN_A_FRAME)
        return _lasting(self._bookkeeping.events(state.events(viewer, start)[: told - start]))

    def frame(self, state: State, viewer: Viewer) -> Json:
        view, fault = None, ""
        moves: list[Move] = []
        begun: Json = {}
        try:
            view = self._bookkeeping.view(state.view(viewer))
            if viewer is not None:
                listed = moves_if_few(state, viewer)
                moves = listed or []
                begun = {"draft": draft(state, viewer, ())} if listed is None else {}
        except RuleError as error:
            fault = str(error)
        return {
            "type": "state",
            "at": state.move_count,
            "view": self._dressed(view),
            "moves": [_offered(move) for move in moves[: limits.LISTED_MOVES]],
            "unlisted": max(0, len(moves) - limits.LISTED_MOVES),
            "events": self._dressed(self._news(state, viewer)),
            "fault": fault,
            **begun,
        }
