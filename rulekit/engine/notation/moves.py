"""A seat's legal moves, as values that hold only what the seat can see."""

from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulekit.engine import asking
from rulekit.engine.notation.names import Named, Namer, spoken_form
from rulekit.engine.notation.phrases import SET_DIVIDER
from rulekit.engine.table import Table
from rulekit.model.program import Answer, Ask, Choice, Offer
from rulekit.model.types import Value

_MOST_KEPT = 20_000


class Argument(NamedTuple):
    """One choice of a move: what is typed for it, and the ids in the view that it points at."""

    name: str
    text: str
    targets: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Move:
    """A move. `str(move)` is what a player types."""

    action: str
    args: tuple[Value, ...] = ()
    arguments: tuple[Argument, ...] = field(default=(), compare=False, repr=False)
    # In a race, the number of moves made when it was listed.
    _listed_at: int | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        if len(self.args) == 1 and self.args[0] != ():
            return f"{self.action} {_typed(self.args[0])}"
        words = [self.action]
        sets_to_come = sum(isinstance(arg, tuple) for arg in self.args)
        for arg in self.args:
            if arg != ():
                words.append(_typed(arg))
            if isinstance(arg, tuple) and (sets_to_come := sets_to_come - 1):
                words.append(SET_DIVIDER)
        return " ".join(words)


def listed_at(move: Move) -> int | None:
    return move._listed_at


def _typed(arg: Value) -> str:
    if isinstance(arg, tuple):
        return " ".join(map(_typed, arg))
    return ("yes" if arg else "no") if isinstance(arg, bool) else str(arg)


# A move, after what it sorts by and before what the program takes for it.
Entry = tuple[Value, Move, Answer]
_Described = tuple[Value, Value, Value]


def _depends_on_others(offer: Offer, level: int) -> bool:
    """Whether the texts for a choice can be told only once its candidates are known."""
    kind = offer.choices[level].type
    if kind.kind == "name":
        return not kind.members or bool(level and offer.choices[level - 1].sizes)
    return kind.kind in ("piece", "text")


class Describer:
    """Turns one seat's answers to the pending ask into moves."""

    def __init__(self, table: Table, seat: int) -> None:
        assert table.asking is not None
        self._table, self._seat = table, seat
        self._ask, _, self._given, _ = table.asking
        self.namer = Namer(table, seat)
        self._names: dict[Answer, dict[Value, Named]] = {}
        self._beginnings: dict[Answer, _Described] = {}
        self._arguments: dict[Value, _Described] = {}
        self._stamp = table.move_count if self._ask.mode == "race" else None

    def names(self, so_far: Answer) -> dict[Value, Named]:
        """The candidates of the choice that follows this part of an answer."""
        if so_far not in self._names:
            self._names[so_far] = self._name_candidates(so_far)
        return self._names[so_far]

    def _name_candidates(self, so_far: Answer) -> dict[Value, Named]:
        number, *chosen = so_far
        offer, known = self._ask.offers[number], (*self._given, *chosen)
        choices, choice = offer.choices, offer.choices[len(chosen)]
        candidates = choice.candidates(self._table, self._seat, *known)
        if not _depends_on_others(offer, len(chosen)):
            return {v: self.namer.plain(v, choice.type) for v in candidates if v is not None}
        before = {SET_DIVIDER} if sum(bool(other.sizes) for other in choices) > 1 else set()
        if chosen and choices[len(chosen) - 1].sizes and not choice.sizes:
            before |= {spoken_form(named.text) for named in self.names(so_far[:-1]).values()}
        if choice.type.kind != "piece":
            named = self.namer.words(candidates, choice.type, before)
            return {value: named[value] for value in candidates if value is not None}
        kinds = [*self._ask.given, *(choice.type for choice in choices)]
        singled = tuple(
            value
            for value, kind in zip(known, kinds, strict=False)
            if kind.innermost.kind == "piece"
        )
        picked = {
            piece
            for choice, value in zip(choices, chosen, strict=False)
            if choice.type.kind == "piece"
            for piece in (value if choice.sizes else (value,))
        }
        return self.namer.pieces(candidates, singled, picked, before)

    def _named(self, choice: Choice, so_far: Answer, value: Value) -> Named:
        if _depends_on_others(self._ask.offers[so_far[0]], len(so_far) - 1):
            return self.names(so_far)[value]
        return self.namer.plain(value, choice.type)

    def _argument(self, choice: Choice, so_far: Answer, chosen: Value) -> _Described:
        literal = choice.type.kind in ("number", "flag")
        if not choice.sizes:
            text, target, rank = self._named(choice, so_far, chosen)
            argument = Argument(choice.name, text, (target,) if target else ())
            return chosen if literal else text, argument, rank
        found = [(self._named(choice, so_far, value), value) for value in chosen]
        found.sort(key=lambda pair: pair[0].rank)
        argument = Argument(
            choice.name,
            " ".join([named.text for named, _ in found]),
            tuple([named.target for named, _ in found if named.target]),
        )
        args = tuple([value if literal else named.text for named, value in found])
        return args, argument, (len(found), [named.rank for named, _ in found])

    def _parts(self, answer: Answer) -> _Described:
        """The args, arguments and ranks of an answer or of its beginning, which many share."""
        if len(answer) == 1:
            return (), (), answer
        so_far, chosen = answer[:-1], answer[-1]
        if so_far not in self._beginnings:
            self._beginnings[so_far] = self._parts(so_far)
        args, arguments, ranks = self._beginnings[so_far]
        offer, level = self._ask.offers[answer[0]], len(so_far) - 1
        choice = offer.choices[level]
        key = (choice, so_far if _depends_on_others(offer, level) else None, chosen)
        if key not in self._arguments:
            self._arguments[key] = self._argument(choice, so_far, chosen)
        arg, argument, rank = self._arguments[key]
        return (*args, arg), (*arguments, argument), (*ranks, rank)

    def ranked(self, answer: Answer) -> Entry:
        args, arguments, ranks = self._parts(answer)
        return ranks, Move(self._ask.offers[answer[0]].action, args, arguments, self._stamp), answer


# A move that names no piece reads the same at every turn, so it is described once.
_kept: WeakKeyDictionary[Ask, dict[Answer, Entry]] = WeakKeyDictionary()


def legal_moves(table: Table, seat: int) -> tuple[list[Move], list[Answer]]:
    """The moves and their answers, in an order that depends only on what the seat sees."""
    if table.asking is None or seat not in table.asking.waiting:
        return [], []
    ask = table.asking.ask
    table.refuel()
    answers = asking.answers(table, ask, seat, table.asking.given)
    table.refuel()
    kept = _kept.get(ask) or _kept.setdefault(ask, {})
    try:
        entries = [kept[answer] for answer in answers]
    except KeyError:
        describer = Describer(table, seat)
        entries = [kept.get(answer) or describer.ranked(answer) for answer in answers]
        if ask.mode != "race" and len(kept) < _MOST_KEPT:
            plain = [
                not any(_depends_on_others(offer, level) for level in range(len(offer.choices)))
                for offer in ask.offers
            ]
            kept.update((entry[2], entry) for entry in entries if plain[entry[2][0]])
    entries.sort(key=itemgetter(0))
    if len(ask.offers) > 1 and len({offer.action for offer in ask.offers}) < len(ask.offers):
        # An action offered twice may give a move twice. Its text means the first.
        first: dict[Move, Entry] = {}
        for entry in entries:
            first.setdefault(entry[1], entry)
        entries = list(first.values())
    return [entry[1] for entry in entries], [entry[2] for entry in entries]
