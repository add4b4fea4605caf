"""The log of what happened. An event is kept once, and put into a seat's words when it is read."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from rulekit.engine.hint_events import tell_hint
from rulekit.engine.knowledge.sight import Glimpse, viewer_bit
from rulekit.engine.notation.phrases import SET_DIVIDER, Json, Words, who_won
from rulekit.model.layout import Variable
from rulekit.model.types import Type, Value
from rulekit.model.wording import listed
from rulekit.runtime.program import Action, Choice
from rulekit.runtime.table import Outcome

_CHUNK = 8
_MOST_SHARES = 6
_FEW_PASSED = 3


# Its kind, its audience, and what the teller of that kind takes.
Event = tuple[str, int, tuple[Value, ...]]


class Log(NamedTuple):
    """An immutable list that shares its past, so copying a state does not copy its history."""

    earlier: "Log | None" = None
    recent: tuple[Value, ...] = ()

    def then(self, item: Value) -> "Log":
        earlier, recent = self
        # Half the cost of calling the class, and every move makes several.
        fields = (earlier, recent + (item,)) if len(recent) < _CHUNK else (self, (item,))  # noqa: RUF005
        return tuple.__new__(Log, fields)

    def items(self) -> list[Value]:
        return self.since(Log())

    def backwards(self) -> Iterator[Value]:
        log: Log | None = self
        while log is not None:
            yield from reversed(log.recent)
            log = log.earlier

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
    return latest(log, words, None)[since:]


def latest(log: Log, words: Words, count: int | None) -> list[Json]:
    """The last `count` events that a viewer heard, or else all. It reads no further back."""
    return [in_words(event, words) for event in list(islice(heard(log, words), count))[::-1]]


def heard(log: Log, words: Words) -> Iterator[Event]:
    """The latest first. They hold secrets until they are put into the viewer's words."""
    bit = viewer_bit(words.layout, words.seat)
    return (event for event in log.backwards() if event[1] & bit)


def in_words(event: Event, words: Words) -> Json:
    kind, _, details = event
    return {"kind": kind} | _TELLERS[kind](words, *details)


def _places(words: Words, places: Sequence[int]) -> list[str]:
    return [words.layout.places[place].id for place in dict.fromkeys(places)]


def _data(words: Words, glimpses: Sequence[Glimpse]) -> list[Json]:
    return [words.data(glimpse) for glimpse in words.in_order(glimpses)]


def _about_seat(template: str) -> Callable[[Words, int], Json]:
    return lambda words, seat: {"text": template.format(words.player(seat)), "seat": seat}


def _sources(words: Words, glimpses: Sequence[Glimpse]) -> str:
    return words.places(glimpse.place for glimpse in glimpses)


def _origin(words: Words, glimpses: Sequence[Glimpse], preposition: str) -> str:
    """Where the pieces lay, unless their own names say so."""
    by_position = all(g.slot is not None and not words.saw(g) for g in glimpses)
    named = by_position and words.piece(glimpses[0]) in words.pieces(glimpses)
    return "" if named else f" {preposition} {_sources(words, glimpses)}"


def _play(words: Words, seat: int, action: Action, arguments: list[Value], *_: Value) -> Json:
    def typed(choice: Choice, argument: Value) -> Iterator[str]:
        if choice.type.kind != "piece":
            yield from (
                words.text(v, choice.type) for v in (argument if choice.sizes else [argument])
            )
            return
        unseen = []
        for value in words.in_order(argument):
            place, seen = words.layout.places[value.place], words.saw(value)
            if place.position and not (seen and value.piece in words.layout.plain_labels):
                yield place.id
            elif seen:
                yield words.piece(value)
            else:
                unseen.append(value)
        if unseen:
            yield words.pieces(unseen)

    parts = [action.name]
    sets_to_come = sum(choice.sizes is not None for choice in action.choices)
    for choice, argument in zip(action.choices, arguments, strict=True):
        parts += typed(choice, argument)
        if choice.sizes and (sets_to_come := sets_to_come - 1):
            parts.append(SET_DIVIDER)
    return {"text": f"{words.player(seat)}: {' '.join(parts)}", "seat": seat, "action": action.name}


def _move(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    glimpses, target = [glimpse for glimpse, _ in journeys], journeys[0][1]
    origin = _origin(words, glimpses, "from")
    return {
        "text": f"Moved {words.pieces(glimpses)}{origin} to {words.places([target])}",
        "pieces": _data(words, glimpses),
        "from": _places(words, sorted(glimpse.place for glimpse in glimpses)),
        "to": words.layout.places[target].id,
    }


def _shares(
    words: Words, by_place: dict[int, list[Glimpse]], nouns: bool = True
) -> list[tuple[str, str]]:
    """Phrases for pieces and for their places. Places with shares that read alike go together."""
    by_phrase = defaultdict(list)
    for place in sorted(by_place):
        by_phrase[words.pieces(by_place[place], nouns)].append(place)
    return [
        (phrase + " each" * (len(places) > 1), words.places(places))
        for phrase, places in by_phrase.items()
    ]


def _deal(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    glimpses = [glimpse for glimpse, _ in journeys]
    by_target = defaultdict(list)
    for glimpse, target in sorted(journeys, key=lambda journey: journey[1]):
        by_target[target].append(glimpse)
    shares = _shares(words, by_target)
    if len(shares) > 2 and len(by_target) > _MOST_SHARES:
        shares = [(words.pieces(glimpses), words.places(by_target))]
    if len(shares) == 1:
        text = f"Dealt {shares[0][0]}{_origin(words, glimpses, 'from')} to {shares[0][1]}"
    else:
        text = f"Dealt from {_sources(words, glimpses)}: " + "; ".join(map(" to ".join, shares))
    return {
        "text": text,
        "places": _places(words, list(by_target)),
        "pieces": [
            data | {"place": words.layout.places[target].id}
            for target, share in by_target.items()
            for data in _data(words, share)
        ],
    }


def _rotate(words: Words, journeys: list[tuple[Glimpse, int]]) -> Json:
    steps = sorted({(glimpse.place, target) for glimpse, target in journeys})
    passes = listed(f"{words.places([old])} to {words.places([new])}" for old, new in steps)
    places, pieces = words.layout.places, []
    for source, target in steps:
        glimpses = [glimpse for glimpse, _ in journeys if glimpse.place == source]
        passed = _data(words, glimpses)
        is_own = places[target].is_hand and places[target].owner == words.seat
        if is_own and len(glimpses) <= _FEW_PASSED and all(map(words.saw, glimpses)):
            got = words.pieces(sorted(glimpses, key=words.piece))
            passes += f"; {words.places([target])} now holds {got}"
        if places[source].is_hand and places[target].seen_by != "everyone":
            # The true order of a hand would tell which of its pieces came last.
            passed.sort(key=repr)
        pieces += [data | {"place": places[target].id} for data in passed]
    sources = _places(words, [source for source, _ in steps])
    return {"text": f"Passed {passes}", "places": sources, "pieces": pieces}


def _shuffle(words: Words, places: Sequence[int]) -> Json:
    return {"text": f"Shuffled {words.places(places)}", "places": _places(words, places)}


def _placed(words: Words, glimpses: Sequence[Glimpse]) -> list[Json]:
    places = words.layout.places
    return [words.data(g) | {"place": places[g.place].id} for g in words.in_order(glimpses)]


def _turned(verb: str, nouns: bool = True) -> Callable[..., Json]:
    def teller(words: Words, glimpses: list[Glimpse], *_: Value) -> Json:
        by_place = defaultdict(list)
        for glimpse in glimpses:
            by_place[glimpse.place].append(glimpse)
        places = [words.layout.places[place] for place in by_place]
        where = "on" if all(place.position for place in places) else "in"
        shares = _shares(words, by_place, nouns)
        text = f"{verb} {words.pieces(glimpses, nouns)}"
        if len(places) > 1 and len(shares) <= _MOST_SHARES:
            text = f"{verb} " + "; ".join(map(f" {where} ".join, shares))
        elif nouns or places[1:] or places[0].position or places[0].seen_by != "everyone":
            text += _origin(words, glimpses, where)
        return {"text": text, "pieces": _placed(words, glimpses)}

    return teller


def _hide(words: Words, glimpses: list[Glimpse]) -> Json:
    # Their own order may be that of a hand.
    listing = sorted(glimpses, key=lambda glimpse: (glimpse.place, words.piece(glimpse)))
    return _turned("Turned down")(words, listing)


def _they(words: Words, audience: int, verb: str) -> str:
    seats = [words.player(seat) for seat in range(words.layout.players) if audience >> seat & 1]
    return f"{listed(seats)} {verb}{'s' * (len(seats) == 1)}"


def _overheard_hint(words: Words, places: Sequence[int], audience: int) -> Json:
    text = f"{_they(words, audience, 'learn')} something about {words.places(places)}"
    return {"kind": "look", "text": text, "pieces": []}


def _secret_move(words: Words, seat: int) -> Json:
    return {
        "kind": "play",
        "text": f"{words.player(seat)}: a secret move",
        "seat": seat,
        "action": None,
    }


def _show(
    words: Words, glimpses: list[Glimpse], audience: int, positions: list[int | None]
) -> Json:
    layout = words.layout
    if not audience & viewer_bit(layout, words.seat):
        return {"kind": "look"} | _turned(_they(words, audience, "look") + " at")(words, glimpses)
    shown, hands, pieces = [], defaultdict(list), _placed(words, glimpses)
    for glimpse, position, data in zip(glimpses, positions, pieces, strict=True):
        if position is None:
            hands[glimpse.place].append(glimpse)
        else:
            data["position"] = position
            spot = words.place(layout.places[glimpse.place], position)
            shown.append(f"{spot} is {words.pieces([glimpse])}")
    shown += [f"{words.places([hand])} holds {words.pieces(held)}" for hand, held in hands.items()]
    return {"text": "; ".join(shown), "pieces": pieces}


def _about(words: Words, variable: Variable, holder: Value, value: str = "") -> str:
    """A variable's name, with its holder and with any words on its value."""
    text = words.title(variable.name) + value
    if variable.holder == "player":
        text = f"{words.player(holder)}'s {text}"
    elif variable.holder == "team":
        text = f"{words.team(words.layout.team_name(holder))}'s {text}"
    elif variable.holder == "cell":
        text += f" at {words.places([holder])}"
    elif variable.holder == "piece":
        where = "on" if words.layout.places[holder.place].position else "in"
        text += f" for {words.pieces([holder])}{_origin(words, [holder], where)}"
    return text


def _holder(words: Words, variable: Variable, holder: Value) -> Json:
    """Whose variable it is, in words, and the site that has it or on which its piece lies."""
    whose, place = None, None
    if variable.holder == "player":
        whose = words.player(holder)
    elif variable.holder == "team":
        whose = words.team(words.layout.team_name(holder))
    elif variable.holder == "cell":
        place = words.layout.places[holder].id
    elif variable.holder == "piece":
        whose = words.pieces([holder])
        if words.layout.places[holder.place].position:
            place = words.layout.places[holder.place].id
        else:
            whose += _origin(words, [holder], "in")
    return {"holder": whose, "site": place}


def _set(words: Words, variable: Variable, holder: Value, value: Value) -> Json:
    now = words.text(value, variable.type)
    text = _about(words, variable, holder, f" to {now}")
    told = {"text": f"Set {text}", "variable": variable.name, "now": now}
    return told | _holder(words, variable, holder)


def _show_value(
    words: Words, variable: Variable, holder: Value, value: Value, audience: int
) -> Json:
    if not words.is_among(audience):
        text = f"{_they(words, audience, 'look')} at {_about(words, variable, holder)}"
        return {"kind": "look", "text": text, "pieces": [], "variable": variable.name}
    text = _about(words, variable, holder, f" is {words.text(value, variable.type)}")
    shown = {"variable": variable.name, "value": words.json(value, variable.type)}
    return {"text": text[0].upper() + text[1:]} | shown


def _hide_value(words: Words, variable: Variable, holder: Value) -> Json:
    text = f"Hid {_about(words, variable, holder)}"
    return {"kind": "hide", "text": text, "pieces": [], "variable": variable.name}


def _say(words: Words, parts: list[tuple[Value, Type]]) -> Json:
    return {"text": words.sentence(parts)}


def _end(words: Words, outcome: Outcome) -> Json:
    verdict = who_won(outcome.winners, outcome.draw, words.layout.teams, words.player)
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
    "roll": _turned("Rolled", nouns=False),
    "turn die": lambda words, dice: {"kind": "roll"} | _turned("Turned")(words, dice),
    "reveal": _turned("Turned up"),
    "hide": _hide,
    "show": _show,
    "hint": tell_hint,
    "overheard hint": _overheard_hint,
    "secret move": _secret_move,
    "set": _set,
    "value": _show_value,
    "hide value": _hide_value,
    "say": _say,
    "tell": _say,
    "pause": _say,
    "end": _end,
}
