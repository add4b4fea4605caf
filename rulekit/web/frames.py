"""All that a browser is told of a game: its frames, and the moments of its review."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any
from weakref import WeakKeyDictionary

from rulekit.api import (
    Game,
    Move,
    State,
    describe,
    draft_of,
    moves_if_few,
    program_of,
    table_of,
    understand,
    unsealed,
)
from rulekit.engine.notation import move_parser
from rulekit.engine.notation.drafts import DONE
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.functions import Fault
from rulekit.presentation.look import look_of
from rulekit.presentation.narrator import Narrator, told
from rulekit.presentation.seating import seating_of
from rulekit.web import assets, limits
from rulekit.web.catalogue import Offer

Json = dict[str, Any]
Viewer = int | None
# A glimpse holds nothing up, but a bot lets people take it in.
_GLIMPSE_SECONDS = 1.6
_NARRATORS: WeakKeyDictionary[Game, dict[int, Narrator]] = WeakKeyDictionary()


def _narrator(state: State) -> Narrator:
    """It needs no names, since a browser draws each seat's own."""
    kept = _NARRATORS.setdefault(state.game, {})
    if state.players not in kept:
        kept[state.players] = Narrator(state.game, state.players)
    return kept[state.players]


def _dressed(state: State, data: Any) -> Any:
    return look_of(state.game, state.players).dressed(data)


def _offered(move: Move) -> Json:
    arguments = [
        {"name": name, "text": text, "targets": targets, "set": isinstance(value, tuple)}
        for (name, text, targets), value in zip(move.arguments, move.args, strict=True)
    ]
    return {"text": str(move), "action": move.action, "arguments": arguments}


def introduction(state: State, offer: Offer | None) -> Json:
    """What a screen needs to know of the game, none of which changes in play."""
    game, kinds = state.game, program_of(state).layout.piece_types
    described = describe(game, state.players)
    return {
        "name": game.name,
        "about": game.about,
        "actions": described["actions"],
        "dice": [name for name, kind in kinds.items() if kind.sides],
        "titles": _narrator(state).titles,
        "variants": [one for one in described["variants"] if one["name"] in game.variants],
        "options": [one for one in described["options"] if one["value"] != one["default"]],
        "seating": asdict(seating_of(game, state.players)),
    } | assets.introduction(game, state.players, offer)


def _played(beats: list[Json]) -> Json:
    """`events` has them all, and each earlier beat says how many of those are its own."""
    *earlier, present = beats
    if present["view"]["asking"] == "race":
        earlier = []
    room, kept = limits.EVENTS_IN_A_FRAME, []
    for beat in reversed(beats):
        kept.append(beat["events"][max(0, len(beat["events"]) - room) :])
        room -= len(kept[-1])
    kept.reverse()
    passages = {one["id"]: one for beat in beats[len(earlier) :] for one in beat["passages"]}
    return {
        "beats": [beat | {"events": len(own)} for beat, own in zip(earlier, kept, strict=False)],
        "view": present["view"],
        "events": [event for own in kept for event in own],
        "passages": list(passages.values())[-limits.EVENTS_IN_A_FRAME :],
    }


def _hold(played: Json) -> float:
    """The seconds for which a screen is busy with a frame."""
    if played["view"]["asking"] == "race":
        return 0
    glimpsed = any(event["kind"] == "show" for event in played["events"])
    held: float = sum(beat["seconds"] for beat in played["beats"])
    return max(held, _GLIMPSE_SECONDS * glimpsed)


def moment(state: State, before: State | None, viewer: Viewer) -> Json:
    """One move of a finished game, and the view from before it."""
    narrator, since = _narrator(state), told(before, viewer) if before else 0
    played = _played(narrator.beats(state, viewer, since, glimpses=False))
    found: Json = _dressed(state, played | {"before": before and narrator.view(before, viewer)})
    return {"type": "moment", "at": state.move_count} | found


def _move_counts(events: Sequence[Json]) -> Iterator[int]:
    """For each event, the move that it belongs to. A sealed move counts when it is sealed."""
    count = 0
    sealed: set[int] = set()
    for event in events:
        if event["kind"] in ("play", "lapsed") and event["seat"] in sealed:
            sealed.remove(event["seat"])
        elif event["kind"] == "sealed":
            sealed.add(event["seat"])
            count += 1
        elif event["kind"] == "play":
            count += 1
        yield count


def outline(state: State, viewer: Viewer) -> Json:
    """The log of a finished game, each line with its move."""
    counts = list(_move_counts(state.events(viewer)))
    log = _narrator(state).log(state, viewer, most=limits.LINES_IN_A_REVIEW)
    passages = [passage | {"at": counts[passage["id"]]} for passage in log]
    return {"type": "outline", "passages": _dressed(state, passages)}


def refusal(state: State, seat: int, text: str, error: IllegalMove) -> Json:
    words = _narrator(state).refusal(state, seat, text, error)
    return {"reason": str(error), "words": _dressed(state, words)}


def objection(state: State, seat: int, text: str) -> Json:
    """Why a move would be refused, or an empty reason. The move is not made."""
    trial = state.copy()
    try:
        move_parser.check_waiting(table_of(trial), seat)
        understand(trial, seat, text)
    except IllegalMove as error:
        return refusal(state, seat, text, error)
    except Fault:
        return {"reason": "The rules fail on this move."}
    return {"reason": ""}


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
        "prompt": _dressed(state, _narrator(state).prompt(state, seat, picked)) if words else [],
        "words": words,
        "move": begun.move and str(begun.move),
    }


def _sealed(state: State, seat: int, text: str) -> list[str]:
    """The ids of what the seat's sealed move names."""
    listed = moves_if_few(unsealed(state, seat), seat) or ()
    arguments = next((move.arguments for move in listed if str(move) == text), ())
    return [target for argument in arguments for target in argument.targets]


def _choices(state: State, seat: int, view: Json) -> Json:
    if view["own_sealed"]:
        return {"sealed": _sealed(state, seat, view["own_sealed"])}
    listed = moves_if_few(state, seat)
    if listed is None:
        return {"draft": draft(state, seat, ())}
    moves = [_offered(move) for move in listed[: limits.LISTED_MOVES]]
    return {"moves": moves, "unlisted": len(listed) - len(moves)}


class Frames:
    """Remembers what each viewer has been sent, so that no beat or glimpse is sent twice."""

    def __init__(self, state: State, resumed: bool) -> None:
        # By viewer, how many events were sent. After a restart, any of them may have been.
        viewers: list[Viewer] = [None, *range(state.players)]
        self._told = {viewer: told(state, viewer) if resumed else 0 for viewer in viewers}

    def history(self, state: State, viewer: Viewer) -> list[Json]:
        """The last lines of the log that frames have given, less the glimpses."""
        narrator = _narrator(state)
        log: list[Json] = _dressed(state, narrator.log(state, viewer, until=self._told[viewer]))
        return log

    def frame(self, state: State, viewer: Viewer) -> Json:
        """All since the viewer's last frame. This is the only way out for a beat or a glimpse."""
        narrator = _narrator(state)
        frame: Json = {"type": "state", "at": state.move_count, "fault": "", "hold": 0}
        frame |= {"view": None, "events": [], "moves": [], "unlisted": 0}
        try:
            beats = narrator.beats(state, viewer, self._told[viewer])
            self._told[viewer] = beats[-1]["told"]
            frame |= _dressed(state, _played(beats))
            frame["hold"] = _hold(frame)
            if viewer is not None:
                frame |= _choices(state, viewer, frame["view"])
                frame["prompts"] = _dressed(state, narrator.prompts(state, viewer))
        except RuleError as error:
            frame["fault"] = str(error)
        return frame
