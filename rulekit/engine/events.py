"""The log of what happened. An event is kept once, and put into a seat's words when it is read."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rulekit.engine.sight import Glimpse, viewer_bit
from rulekit.engine.table import Outcome
from rulekit.engine.words import Json, Words
from rulekit.model.layout import Variable, seat_name
from rulekit.model.program import Offer
from rulekit.model.types import Type, Value
from rulekit.model.wording import listed

_CHUNK = 64


class Event(NamedTuple):
    kind: str
    audience: int
    details: tuple[Value, ...]


class Log(NamedTuple):
    """An immutable list that shares its past, so copying a state does not copy its history."""

    earlier: "Log | None" = None
    recent: tuple[Value, ...] = ()

    def then(self, item: Value) -> "Log":
        if len(self.recent) < _CHUNK:
            return Log(self.earlier, (*self.recent, item))
        return Log(self, (item,))

    def items(self) -> list[Value]:
        return self.since(Log())

    def _chunks_after(self, start: "Log | None") -> list["Log"]:
        chunks = []
        log: Log | None = self
        while log is not None and log is not start:
            chunks.append(log)
            log = log.earlier
        return chunks[::-1]

    def follows(self, other: "Log") -> bool:
        """Whether this is the other log, with or without further items."""
        chunks = self._chunks_after(other.earlier)
        if not chunks or chunks[0].earlier is not other.earlier:
            return False
        return chunks[0].recent[: len(other.recent)] == other.recent

    def since(self, other: "Log") -> list[Value]:
        """The items that were added after a log that this one follows."""
        chunks = self._chunks_after(other.earlier)
        return [item for chunk in chunks for item in chunk.recent][len(other.recent) :]


def tell(log: Log, words: Words, since: int) -> list[Json]:
    bit = viewer_bit(words.layout, words.seat)
    heard = [event for event in log.items() if event.audience & bit]
    return [_in_words(event, words) for event in heard[since:]]


def _in_words(event: Event, words: Words) -> Json:
    return {"kind": event.kind} | _TELLERS[event.kind](words, *event.details)


def _places(words: Words, places: Sequence[int]) -> list[str]:
    return [words.layout.places[place].id for place in dict.fromkeys(places)]


def _data(words: Words, glimpses: Sequence[Glimpse]) -> list[Json]:
    return [words.data(glimpse) for glimpse in words.in_order(glimpses)]


def _about_seat(template: str) -> Callable[[Words, int], Json]:
    return lambda _, seat: {"text": template.format(seat_name(seat)), "seat": seat}


def _play(words: Words, seat: int, offer: Offer, arguments: list[list[Value]]) -> Json:
    def typed(choice_type: Type, values: list[Value]) -> Iterator[str]:
        if choice_type.kind != "piece":
            yield from (words.text(value, choice_type) for value in values)
            return
        for value in filter(words.saw, values):
            place = words.layout.places[value.place]
            by_cell = place.position and value.piece not in words.layout.plain_labels
            yield place.id if by_cell else words.piece(value)
        if unseen := [value for value in values if not words.saw(value)]:
            yield words.pieces(unseen)

    parts = [offer.action]
    for choice, values in zip(offer.choices, arguments, strict=True):
        parts += typed(choice.type, values)
    return {"text": f"{seat_name(seat)}: {' '.join(parts)}", "seat": seat, "action": offer.action}


def _move(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    glimpses = [glimpse for glimpse, _ in journeys]
    sources = _places(words, sorted(glimpse.place for glimpse in glimpses))
    target = words.layout.places[journeys[0][1]].id
    verb = "goes" if len(glimpses) == 1 else "go"
    return {
        "text": f"{words.pieces(glimpses)} {verb} from {listed(sources)} to {target}",
        "pieces": _data(words, glimpses),
        "from": listed(sources),
        "to": target,
    }


def _deal(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    by_target = defaultdict(list)
    for glimpse, target in journeys:
        by_target[target].append(glimpse)
    by_phrase = defaultdict(list)
    for target, glimpses in by_target.items():
        by_phrase[words.pieces(glimpses)].append(target)
    shares = [
        f"{phrase} {'each ' * (len(targets) > 1)}to {listed(_places(words, targets))}"
        for phrase, targets in by_phrase.items()
    ]
    sources = _places(words, sorted(glimpse.place for glimpse, _ in journeys))
    return {
        "text": f"Dealt from {listed(sources)}: {'; '.join(shares)}",
        "places": _places(words, list(by_target)),
        "pieces": [data for share in by_target.values() for data in _data(words, share)],
    }


def _rotate(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    steps = sorted({(glimpse.place, target) for glimpse, target in journeys})
    places = words.layout.places
    passes = listed(f"{places[source].id} to {places[target].id}" for source, target in steps)
    return {"text": f"Passed on: {passes}", "places": _places(words, [s for s, _ in steps])}


def _shuffle(words: Words, places: Sequence[int]) -> Json:
    names = _places(words, places)
    return {"text": f"Shuffled {listed(names)}", "places": names}


def _turned(opening: str) -> Callable[..., Json]:
    def teller(words: Words, glimpses: list[Glimpse], *_: int) -> Json:
        places = listed(_places(words, sorted(glimpse.place for glimpse in glimpses)))
        text = f"{opening} in {places}: {words.pieces(glimpses)}"
        return {"text": text, "pieces": _data(words, glimpses)}

    return teller


def _show(words: Words, glimpses: list[Glimpse], audience: int) -> Json:
    layout = words.layout
    if not audience & viewer_bit(layout, words.seat):
        seats = [seat_name(seat) for seat in range(layout.players) if audience >> seat & 1]
        text = f"Shown to {listed(seats)}: {words.pieces(glimpses)}"
        return {"kind": "look", "text": text, "pieces": _data(words, glimpses)}
    shown = [
        f"{layout.places[glimpse.place].id}[{glimpse.slot}] is {words.piece(glimpse)}"
        if glimpse.slot
        else f"{layout.places[glimpse.place].id} holds {words.piece(glimpse)}"
        for glimpse in glimpses
    ]
    pieces = [words.data(g) | {"place": layout.places[g.place].id} for g in glimpses]
    return {"text": "; ".join(shown), "pieces": pieces}


def _set(words: Words, variable: Variable, holder: Value, value: Value) -> Json:
    name = variable.name.replace("_", " ")
    if variable.holder == "player":
        name = f"{seat_name(holder)}'s {name}"
    elif variable.holder == "cell":
        name = f"{name} at {words.layout.places[holder].id}"
    elif variable.holder == "piece":
        name = f"{name} of {words.pieces([holder])} in {words.layout.places[holder.place].id}"
    return {"text": f"{name} is now {words.text(value, variable.type)}", "variable": variable.name}


def _say(words: Words, parts: list[tuple[Value, Type]]) -> Json:
    return {"text": "".join(words.text(value, kind) for value, kind in parts)}


def _end(_: Words, outcome: Outcome) -> Json:
    winners = listed(map(seat_name, outcome.winners))
    verdict = f"{winners} {'wins' if len(outcome.winners) == 1 else 'share the win'}"
    if not outcome.winners:
        verdict = "It is a draw" if outcome.draw else "Nobody wins"
    reason = f": {outcome.ending}" if outcome.ending else ""
    return {"text": f"The game is over{reason}. {verdict}."}


_TELLERS: dict[str, Callable[..., Json]] = {
    "turn": _about_seat("It is {}'s turn"),
    "sealed": _about_seat("{} has sealed a move"),
    "lapsed": _about_seat("{}'s sealed move is no longer legal, and lapses"),
    "eliminate": _about_seat("{} is out of the game"),
    "play": _play,
    "move": _move,
    "deal": _deal,
    "rotate": _rotate,
    "shuffle": _shuffle,
    "roll": _turned("Rolled"),
    "turn die": lambda words, dice: {"kind": "roll"} | _turned("Turned")(words, dice),
    "reveal": _turned("Turned up"),
    "hide": _turned("Turned down"),
    "show": _show,
    "set": _set,
    "say": _say,
    "tell": _say,
    "end": _end,
}
