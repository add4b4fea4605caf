"""A seat's legal moves, as values that hold only what the seat can see."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import count
from operator import itemgetter
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rulekit.engine.answers import Answer, Question, answers_for
from rulekit.engine.notation.names import Named, Namer, spoken_form
from rulekit.engine.notation.phrases import SET_DIVIDER
from rulekit.model.types import Value
from rulekit.runtime.program import Action, Ask, Choice
from rulekit.runtime.table import Table, refuel

_MOST_KEPT = 20_000
_LITERAL = ("number", "flag")
_FIRST = itemgetter(0)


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
    _text: str = field(default="", init=False, compare=False, repr=False)

    def __str__(self) -> str:
        if not self._text:
            _SET_TEXT(self, self._spelt())
        return self._text

    def _spelt(self) -> str:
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


_SET_ACTION, _SET_ARGS, _SET_ARGUMENTS, _SET_LISTED_AT, _SET_TEXT = (
    vars(Move)[each.name].__set__ for each in fields(Move)
)


def _new_move(action: str, args: Value, arguments: Value, stamp: int | None) -> Move:
    """A frozen class's own way takes twice as long, and a turn may have thousands of moves."""
    move = object.__new__(Move)
    _SET_ACTION(move, action)
    _SET_ARGS(move, args)
    _SET_ARGUMENTS(move, arguments)
    _SET_LISTED_AT(move, stamp)
    _SET_TEXT(move, "")
    return move


def listed_at(move: Move) -> int | None:
    return move._listed_at


def _typed(arg: Value) -> str:
    if isinstance(arg, tuple):
        return " ".join(map(_typed, arg))
    return ("yes" if arg else "no") if isinstance(arg, bool) else str(arg)


# A move, after what it sorts by and before what the program takes for it.
Entry = tuple[Value, Move, Answer]
_Described = tuple[Value, Value, Value]
# A candidate for a set: what it sorts by, its text, its target, and what stands for it in `args`.
_Member = tuple[Value, str, str | None, Value]


def _depends_on_others(action: Action, level: int) -> bool:
    """Whether the texts for a choice can be told only once its candidates are known."""
    kind = action.choices[level].type
    if kind.kind == "name":
        return not kind.members or bool(level and action.choices[level - 1].sizes)
    return kind.kind in ("piece", "text")


# For each choice whose texts depend on nothing else, the values that have been described.
_lasting: WeakKeyDictionary[Choice, dict[Value, _Described]] = WeakKeyDictionary()
# Part of an answer as it is described, the choice that follows, and its described values.
_Beginning = tuple[Value, Value, Value, Choice, dict[Value, _Described]]


class Describer:
    """Turns one seat's answers to the pending ask into moves."""

    def __init__(self, table: Table, seat: int) -> None:
        self.question = Question(table, seat)
        self.namer = Namer(table, seat)
        self._names: dict[Answer, dict[Value, Named]] = {}
        self._members: dict[Answer, dict[Value, _Member]] = {}
        self._beginnings: dict[Answer, _Beginning] = {}
        self._offers = self.question.ask.offers
        self._stamp = table.move_count if self.question.ask.mode == "race" else None

    def names(self, so_far: Answer) -> dict[Value, Named]:
        """The candidates of the choice that follows this part of an answer."""
        if so_far not in self._names:
            self._names[so_far] = self._name_candidates(so_far)
        return self._names[so_far]

    def _name_candidates(self, so_far: Answer) -> dict[Value, Named]:
        question, chosen = self.question, so_far[1:]
        action, choice = question.action(so_far), question.choice(so_far)
        choices = action.choices
        if not _depends_on_others(action, len(chosen)):
            return {v: self.namer.plain(v, choice.type) for v in question.candidates(so_far)}
        before = {SET_DIVIDER} if len([other for other in choices if other.sizes]) > 1 else set()
        if chosen and choices[len(chosen) - 1].sizes and not choice.sizes:
            before |= {spoken_form(named.text) for named in self.names(so_far[:-1]).values()}
        if choice.type.kind != "piece":
            candidates = question.candidates(so_far)
            named = self.namer.words(candidates, choice.type, before)
            return {value: named[value] for value in candidates}
        picked = chosen and {
            piece
            for choice, value in zip(choices, chosen, strict=False)
            if choice.type.kind == "piece"
            for piece in (value if choice.sizes else (value,))
        }
        return self.namer.pieces(question.alike_pieces(so_far), picked, before)

    def _named(self, choice: Choice, so_far: Answer, value: Value) -> Named:
        if so_far in self._names and value in self._names[so_far]:
            return self._names[so_far][value]
        if choice.type.kind == "piece" and (named := self.namer.alone(value)):
            return named
        if _depends_on_others(self.question.action(so_far), len(so_far) - 1):
            return self.names(so_far)[value]
        return self.namer.plain(value, choice.type)

    def _argument(self, choice: Choice, so_far: Answer, chosen: Value) -> _Described:
        if not choice.sizes:
            text, target, rank = self._named(choice, so_far, chosen)
            argument = Argument(choice.name, text, (target,) if target else ())
            return chosen if choice.type.kind in _LITERAL else text, argument, rank
        if not chosen:
            return (), Argument(choice.name, "", ()), (0, ())
        members = self._members.get(so_far) or self._list_members(choice, so_far)
        if len(chosen) == 1:
            rank, text, target, arg = members[chosen[0]]
            return (arg,), Argument(choice.name, text, (target,) if target else ()), (1, (rank,))
        found = sorted(map(members.__getitem__, chosen), key=_FIRST)
        ranks, texts, targets, args = zip(*found, strict=True)
        argument = Argument(choice.name, " ".join(texts), tuple(filter(None, targets)))
        return args, argument, (len(found), ranks)

    def _list_members(self, choice: Choice, so_far: Answer) -> dict[Value, _Member]:
        names, is_literal = self.names(so_far), choice.type.kind in _LITERAL
        ranks: dict[Value, Value] = {rank: rank for _, _, rank in names.values()}
        if choice.type.kind == "piece":
            # Numbers are far quicker to sort by, and such moves are never kept for another turn.
            ranks = dict(zip(sorted(ranks), count()))
        members = self._members[so_far] = {
            value: (ranks[rank], text, target, value if is_literal else text)
            for value, (text, target, rank) in names.items()
        }
        return members

    def _begin(self, so_far: Answer) -> _Beginning:
        action, level = self.question.action(so_far), len(so_far) - 1
        choice = action.choices[level]
        is_lasting = not choice.sizes and not _depends_on_others(action, level)
        known = _lasting.setdefault(choice, {}) if is_lasting else {}
        args, arguments, ranks = self._parts(so_far) if level else ((), (), so_far)
        self._beginnings[so_far] = beginning = args, arguments, ranks, choice, known
        return beginning

    def _parts(self, answer: Answer) -> _Described:
        """The args, arguments and ranks of an answer or of its beginning, which many share."""
        so_far, chosen = answer[:-1], answer[-1]
        beginning = self._beginnings.get(so_far) or self._begin(so_far)
        args, arguments, ranks, choice, known = beginning
        described = known.get(chosen)
        if described is None:
            described = self._argument(choice, so_far, chosen)
            if len(known) < _MOST_KEPT:
                known[chosen] = described
        arg, argument, rank = described
        return args + (arg,), arguments + (argument,), ranks + (rank,)  # noqa: RUF005

    def ranked(self, answer: Answer) -> Entry:
        action = self._offers[answer[0]].action
        if len(answer) == 2:
            arg, argument, rank = self._argument(action.choices[0], answer[:1], answer[1])
            move = _new_move(action.name, (arg,), (argument,), self._stamp)
            return (answer[0], rank), move, answer
        args, arguments, ranks = self._parts(answer) if len(answer) > 1 else ((), (), answer)
        return ranks, _new_move(action.name, args, arguments, self._stamp), answer


# Moves, and what the program takes for each.
Listing = tuple[Sequence[Move], Sequence[Answer]]


class _Phrasebook:
    """The moves of one ask that read the same at every turn, and so are described once.

    Those are the moves that name no piece, and those that name only one, whose name needs no look
    at the others. Where all are of the first kind, whole listings are kept too.
    """

    def __init__(self, ask: Ask) -> None:
        actions = [offer.action for offer in ask.offers]
        self._entries: dict[Answer, Entry] = {}
        self.listings: dict[tuple[Answer, ...], Listing] = {}
        self._room = _MOST_KEPT
        self._is_fixed = [
            not any(_depends_on_others(action, level) for level in range(len(action.choices)))
            for action in actions
        ]
        self.is_all_fixed = all(self._is_fixed) and ask.mode != "race"
        self._is_one_piece = [[kind.kind for kind in a.kinds] == ["piece"] for a in actions]
        self._has_repeats = len({action.name for action in actions}) < len(actions)

    def listing(self, table: Table, seat: int, answers: tuple[Answer, ...]) -> Listing:
        if not answers:
            return (), ()
        refuel(table)
        entries = self._entries_for(table, seat, answers)
        entries.sort(key=_FIRST)
        if self._has_repeats:
            # An action offered twice may give a move twice. Its text means the first.
            first: dict[Move, Entry] = {}
            for entry in entries:
                first.setdefault(entry[1], entry)
            entries = list(first.values())
        _, moves, in_order = zip(*entries)  # noqa: B905
        if self.is_all_fixed and len(answers) <= self._room:
            self._room -= len(answers)
            self.listings[answers] = moves, in_order
        return moves, in_order

    def _entries_for(self, table: Table, seat: int, answers: Sequence[Answer]) -> list[Entry]:
        kept = self._entries
        if self.is_all_fixed:
            try:
                return list(map(kept.__getitem__, answers))
            except KeyError:
                pass
        describer, entries = Describer(table, seat), []
        for answer in answers:
            key = answer if self._is_fixed[answer[0]] else None
            if self._is_one_piece[answer[0]] and (spot := describer.namer.spot(answer[1])):
                key = answer + spot
            entry = kept.get(key) if key else None
            if entry is None:
                entry = describer.ranked(answer)
                if key and listed_at(entry[1]) is None and len(kept) < _MOST_KEPT:
                    kept[key] = entry
            entries.append(entry)
        return entries


_phrasebooks: WeakKeyDictionary[Ask, _Phrasebook] = WeakKeyDictionary()


def legal_moves(table: Table, seat: int) -> Listing:
    """In an order that depends only on what the seat sees."""
    if table.ask is None or seat not in table.waiting:
        return (), ()
    ask = table.program.asks[table.ask]
    answers = tuple(answers_for(table, seat, ask, table.given))
    try:
        book = _phrasebooks[ask]
    except KeyError:
        book = _phrasebooks[ask] = _Phrasebook(ask)
    known = book.listings.get(answers) if book.is_all_fixed else None
    return known or book.listing(table, seat, answers)
