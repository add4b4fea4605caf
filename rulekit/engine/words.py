"""Puts values into one viewer's words and data, leaving out the fronts that it did not see."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from rulekit.engine.sight import Glimpse, viewer_bit
from rulekit.model.layout import Layout, seat_name
from rulekit.model.types import Type, Value
from rulekit.model.wording import counted, listed, with_article

Json = dict[str, Any]


def plain_word(layout: Layout, value: Value, kind: Type) -> str:
    """The word for anything but a piece or a list."""
    if value is None:
        return "none"
    if kind.kind == "player":
        return seat_name(value)
    if kind.kind == "place":
        return layout.places[value].id
    if kind.kind == "flag":
        return "yes" if value else "no"
    return str(value)


class Words:
    """The methods take frozen values, in which each piece is a glimpse."""

    def __init__(self, layout: Layout, seat: int | None) -> None:
        self.layout = layout
        self.seat = seat
        self._bit = viewer_bit(layout, seat)

    def saw(self, glimpse: Glimpse) -> bool:
        return bool(glimpse.viewers & self._bit)

    def _label(self, glimpse: Glimpse) -> str:
        piece = self.layout.pieces[glimpse.piece]
        return piece.label(glimpse.value) if piece.type.sides else self.layout.labels[glimpse.piece]

    def _back(self, glimpse: Glimpse) -> str:
        piece = self.layout.pieces[glimpse.piece]
        back = [piece.attributes.get(name) for name in piece.type.back]
        shown = [
            name if value is True else str(value)
            for name, value in zip(piece.type.back, back, strict=True)
            if value is not None and value is not False
        ]
        return f" ({', '.join(shown)})" if shown else ""

    def _noun(self, glimpse: Glimpse) -> str:
        return self.layout.pieces[glimpse.piece].type.name.replace("_", " ")

    def piece(self, glimpse: Glimpse) -> str:
        if self.saw(glimpse):
            return self._label(glimpse)
        if glimpse.slot is not None:
            return f"{self.layout.places[glimpse.place].id}[{glimpse.slot}]"
        return f"a hidden {self._noun(glimpse)}{self._back(glimpse)}"

    def in_order(self, glimpses: Iterable[Glimpse]) -> list[Glimpse]:
        """Unseen pieces come last, sorted by what shows, since their order could be a secret."""
        every = list(glimpses)
        unseen = [glimpse for glimpse in every if not self.saw(glimpse)]
        unseen.sort(key=lambda g: (g.slot or 0, self.layout.backs[g.piece], repr(self.data(g))))
        return [glimpse for glimpse in every if self.saw(glimpse)] + unseen

    def pieces(self, glimpses: Iterable[Glimpse]) -> str:
        """A phrase that counts the pieces which cannot be told apart."""
        alike: Counter[tuple[str, str, str]] = Counter()
        for glimpse in self.in_order(glimpses):
            piece, noun = self.layout.pieces[glimpse.piece], self._noun(glimpse)
            if not self.saw(glimpse) and glimpse.slot is None:
                alike["", f"hidden {noun}", self._back(glimpse)] += 1
            elif self.saw(glimpse) and self._label(glimpse) == piece.type.name:
                alike["", noun, ""] += 1
            else:
                word = self.piece(glimpse)
                bare = self.saw(glimpse) and word.isdigit() and not piece.type.sides
                alike[f"{noun} {word}" if bare else word, "", str(len(alike))] += 1
        return listed(
            word or (with_article(noun) if count == 1 else counted(count, noun)) + back
            for (word, noun, back), count in alike.items()
        )

    def text(self, value: Value, kind: Type) -> str:
        if isinstance(value, Glimpse):
            return self.piece(value)
        if kind.is_list_of("piece"):
            return self.pieces(item for item in value if item is not None) or "nothing"
        if kind.kind == "list":
            return listed(self.text(item, kind.element) for item in value) or "nothing"
        return plain_word(self.layout, value, kind)

    def json(self, value: Value, kind: Type) -> Value:
        if kind.kind == "list":
            return [self.json(item, kind.element) for item in value]
        if value is None or kind.kind not in ("player", "piece", "place"):
            return value
        return self.text(value, kind)

    def data(self, glimpse: Glimpse) -> Json:
        piece, seen = self.layout.pieces[glimpse.piece], self.saw(glimpse)
        shown = piece.type.attributes if seen else piece.type.back
        attributes = {name: piece.attributes.get(name) for name in shown}
        if seen and piece.type.sides:
            attributes["value"] = glimpse.value
        data: Json = {
            "type": piece.type.name,
            "owner": glimpse.owner,
            "seen": seen,
            "label": self._label(glimpse) if seen else None,
            "attributes": attributes,
            "variables": {
                mark.name: self.json(value, mark.type)
                for mark, value in zip(self.layout.piece_variables, glimpse.marks, strict=False)
            },
        }
        if glimpse.slot is not None:
            data["position"] = glimpse.slot
        return data
