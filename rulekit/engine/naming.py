"""The words that one seat types for the candidates of a choice."""

from collections.abc import Sequence
from typing import NamedTuple

from rulekit.engine import choosing, sight
from rulekit.engine.table import Table
from rulekit.engine.words import plain_word
from rulekit.model.types import Type, Value


class Named(NamedTuple):
    """`target` is an id in the seat's view. `rank` sorts by what the seat sees, and no more."""

    text: str
    target: str | None
    rank: tuple[Value, ...]


class Namer:
    """Valid for as long as the table does not change."""

    def __init__(self, table: Table, seat: int) -> None:
        self.table = table
        self.seat = seat
        self._positions: dict[int, int] = {}

    def position(self, piece: int) -> int:
        if piece not in self._positions:
            found = sight.arranged(self.table, self.seat, self.table.where[piece])
            self._positions.update((other, position) for position, other in found)
        return self._positions[piece]

    def place_id(self, piece: int) -> str:
        return self.table.layout.places[self.table.where[piece]].id

    def piece_id(self, piece: int) -> str:
        return f"{self.place_id(piece)}[{self.position(piece)}]"

    def sees(self, piece: int) -> bool:
        return sight.sees(self.table, self.seat, piece)

    def plain(self, value: Value, kind: Type) -> Named:
        text = plain_word(self.table.layout, value, kind)
        rank = kind.members.index(value) if kind.kind == "name" and kind.members else value
        return Named(text, text if kind.kind == "place" else None, (rank,))

    def pieces(self, candidates: Sequence[int], singled: Value) -> dict[int, Named]:
        """Names each piece by the shortest word that tells it from the other choices."""
        table, layout = self.table, self.table.layout
        groups = choosing.alike_pieces(table, self.seat, candidates, singled)
        sharing: dict[str, list[int]] = {}
        for group in groups:
            if self.sees(group[0]):
                sharing.setdefault(table.label(group[0]).casefold(), []).append(group[0])
        names = {}
        for group in groups:
            piece, place = group[0], table.where[group[0]]
            rank: tuple[Value, ...] = (1, place, self.position(piece))
            text = self.piece_id(piece)
            if self.sees(piece):
                label = table.label(piece)
                rivals = sharing[label.casefold()]
                rank = (0, sight.front_order(table, piece), *rank)
                alone_on_cell = layout.places[place].position and len(table.at[place]) == 1
                if alone_on_cell and piece not in layout.plain_labels:
                    text = self.place_id(piece)
                elif len(rivals) == 1:
                    text = label
                elif sum(table.where[rival] == place for rival in rivals) == 1:
                    text = f"{label}@{self.place_id(piece)}"
            for member in group:
                names[member] = Named(text, self.piece_id(member), rank)
        return names

    def aliases(self, piece: int) -> list[str]:
        """Further words that a person might type for a piece, if they fit no other."""
        words = [self.piece_id(piece), self.place_id(piece)]
        if self.sees(piece):
            label = self.table.label(piece)
            return [*words, label, f"{label}@{self.place_id(piece)}"]
        return [*words, str(self.position(piece))]
