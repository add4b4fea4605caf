"""Turns a variable's value into a fixed number of features, as one seat knows it."""

import math
import zlib

from rulekit.engine.knowledge import sight
from rulekit.model.layout import Layout, Variable
from rulekit.model.types import Type, Value
from rulekit.runtime.table import Table

# No number of the machine is larger once it is squashed.
LARGEST = 44.0
LAST_ELEMENTS = 8

# The features that are not 0, by their positions.
Features = dict[int, float]


def squashed(number: int) -> float:
    """Numbers have no bound, and a network learns badly from large ones."""
    return math.copysign(math.log1p(abs(number)), number)


class Faces:
    """Numbers what a piece may show: each front with each of its sides, and then each back."""

    def __init__(self, layout: Layout) -> None:
        first: dict[int, int] = {}
        self.count = 0
        for front in dict.fromkeys(layout.fronts):
            first[front] = self.count
            self.count += len(layout.pieces[front].type.sides) or 1
        self.of_front = [first[front] for front in layout.fronts]
        backs = {back: self.count + at for at, back in enumerate(dict.fromkeys(layout.backs))}
        self.of_back = [backs[back] for back in layout.backs]
        self.count += len(backs) * layout.has_secrets

    def shown(self, table: Table, seat: int, piece: int) -> int:
        if table.box.has_secrets and not sight.viewers(table, piece) >> seat & 1:
            return self.of_back[piece]
        return self.of_front[piece] + table.sides[piece]


class VariableFeatures:
    """A secret variable begins with whether the seat knows it. If not, all the rest is 0.

    Pieces and cells are many, so in their variables a place or a piece is a number, not one-hot.
    """

    def __init__(self, layout: Layout, faces: Faces, variable: Variable) -> None:
        self.variable, self._faces = variable, faces
        kind = self._kind = variable.type.innermost
        self._is_secret = variable.seen_by != "everyone"
        self._names = {name: at for at, name in enumerate(kind.members)}
        self._options = {"player": layout.players, "name": len(kind.members)}.get(kind.kind, 0)
        if variable.holder not in ("piece", "cell"):
            many = {"place": len(layout.places), "piece": faces.count}
            self._options = many.get(kind.kind, self._options)
        single = self._options + (kind.kind == "piece") if self._options else self._scalars(kind)
        as_list = 1 + (2 * self._options or LAST_ELEMENTS)
        self.width = self._is_secret + (as_list if variable.type.of else single)

    @staticmethod
    def _scalars(kind: Type) -> int:
        return 2 if kind.kind == "piece" or (kind.kind == "number" and kind.optional) else 1

    def write(self, table: Table, seat: int, holder: int, at: int, out: Features) -> None:
        if self._is_secret:
            if not sight.knowers(table, self.variable, holder) >> seat & 1:
                return
            out[at], at = 1, at + 1
        value, kind = table.variable(self.variable, holder), self._kind
        if self.variable.type.of:
            self._write_list(table, seat, _flat(value), at, out)
        elif value is not None:
            if self._options:
                out[at + self._number(table, seat, value)] = 1
            else:
                out[at] = self._scalar(table, seat, value)
            if kind.kind == "piece":
                out[at + (self._options or 1)] = self._whereabouts(table, seat, value)
            elif kind.kind == "number" and kind.optional:
                out[at + 1] = 1

    @staticmethod
    def _whereabouts(table: Table, seat: int, piece: int) -> float:
        """Its place, and in a spread its position. A view gives no more."""
        slot = table.observer.slots.get(piece, 0) if table.observer else 0
        if sight.viewers(table, piece) >> seat & 1 and piece in table.layout.twins:
            # A view does not say which of several copies is held.
            return 0
        return squashed(1 + table.where[piece] + slot * table.box.places)

    def _number(self, table: Table, seat: int, value: Value) -> int:
        if self._kind.kind == "piece":
            return self._faces.shown(table, seat, value)
        if not isinstance(value, str):
            return int(value)
        if self._names:
            return self._names[value]
        return zlib.crc32(value.encode(errors="surrogatepass")) & 0xFFFF

    def _scalar(self, table: Table, seat: int, value: Value) -> float:
        if self._kind.kind == "flag":
            return float(value)
        if self._kind.kind == "number":
            return squashed(value)
        return squashed(1 + self._number(table, seat, value))

    def _write_list(
        self, table: Table, seat: int, items: list[Value], at: int, out: Features
    ) -> None:
        """Its length. Then each option's count and first position, or else the last elements."""
        out[at], at = squashed(len(items)), at + 1
        if not self._options:
            for back, item in enumerate(items[: -LAST_ELEMENTS - 1 : -1]):
                out[at + back] = self._scalar(table, seat, item)
            return
        numbers = [self._number(table, seat, item) for item in items]
        for number in set(numbers):
            out[at + number] = squashed(numbers.count(number))
            out[at + self._options + number] = 1 / (1 + numbers.index(number))


def _flat(value: Value) -> list[Value]:
    if isinstance(value, tuple):
        return [inner for item in value for inner in _flat(item)]
    return [] if value is None else [value]
