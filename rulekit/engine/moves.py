"""A seat's legal moves, as values that hold only what the seat can see."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulekit.engine import asking
from rulekit.engine.naming import Named, Namer
from rulekit.engine.table import Table
from rulekit.model.program import Answer, Choice
from rulekit.model.types import Value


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
        return " ".join([self.action, *(_typed(arg) for arg in self.args if arg != ())])


def _typed(arg: Value) -> str:
    if isinstance(arg, tuple):
        return " ".join(map(_typed, arg))
    return ("yes" if arg else "no") if isinstance(arg, bool) else str(arg)


class Describer:
    """Turns one seat's answers to the pending ask into moves."""

    def __init__(self, table: Table, seat: int) -> None:
        assert table.asking is not None
        self._table, self._seat = table, seat
        self._ask, _, self._given, _ = table.asking
        self.namer = Namer(table, seat)
        self._piece_names: dict[Answer, dict[int, Named]] = {}
        self._described: dict[Answer, tuple[Value, Argument, Value]] = {}

    def piece_names(self, so_far: Answer) -> dict[int, Named]:
        """The candidates of the choice that follows this part of an answer."""
        if so_far not in self._piece_names:
            number, *chosen = so_far
            choices = self._ask.offers[number].choices
            kinds = [*self._ask.given, *(choice.type for choice in choices)]
            known = (*self._given, *chosen)
            singled = tuple(
                value
                for value, kind in zip(known, kinds, strict=False)
                if kind.innermost.kind == "piece"
            )
            candidates = choices[len(chosen)].candidates(self._table, self._seat, *known)
            self._piece_names[so_far] = self.namer.pieces(candidates, singled)
        return self._piece_names[so_far]

    def _argument(self, choice: Choice, answer: Answer) -> tuple[Value, Argument, Value]:
        values = answer[-1] if choice.sizes else answer[-1:]
        if choice.type.kind == "piece":
            names = self.piece_names(answer[:-1])
            found = [(names[value], value) for value in values]
        else:
            found = [(self.namer.plain(value, choice.type), value) for value in values]
        found.sort(key=lambda pair: pair[0].rank)
        literal = choice.type.kind in ("number", "flag")
        args = tuple([value if literal else named.text for named, value in found])
        argument = Argument(
            choice.name,
            " ".join([named.text for named, _ in found]),
            tuple([named.target for named, _ in found if named.target]),
        )
        rank = (len(found), [named.rank for named, _ in found])
        return args if choice.sizes else args[0], argument, rank

    def ranked(self, answer: Answer) -> tuple[Value, Move]:
        offer = self._ask.offers[answer[0]]
        parts = []
        for length, choice in enumerate(offer.choices, 2):
            so_far = answer[:length]
            if so_far not in self._described:
                self._described[so_far] = self._argument(choice, so_far)
            parts.append(self._described[so_far])
        args, arguments, ranks = zip(*parts, strict=True) if parts else ((), (), ())
        stamp = self._table.move_count if self._ask.mode == "race" else None
        return (answer[0], ranks), Move(offer.action, args, arguments, stamp)


def legal_moves(table: Table, seat: int) -> dict[Move, Answer]:
    """In an order that depends only on what the seat sees."""
    if table.asking is None or seat not in table.asking.waiting:
        return {}
    table.refuel()
    describer = Describer(table, seat)
    answers = asking.answers(table, table.asking.ask, seat, table.asking.given)
    table.refuel()
    ranked = [(*describer.ranked(answer), answer) for answer in answers]
    ranked.sort(key=lambda entry: entry[0])
    return {move: answer for _, move, answer in ranked}
