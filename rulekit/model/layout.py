"""What is in the box, for one player count: pieces, places and variables, each numbered from 0."""

import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from rulekit.model.boards import Board, Site
from rulekit.model.types import Type, Value

Holder = Literal["game", "player", "team", "piece", "cell"]
AskMode = Literal["one", "together", "race"]
# Words that no attribute may be called, because rules have them already.
_RESERVED = ("it", "player", "players", "seats", "yes", "no", "none")
RESERVED_FOR_PIECES = (*_RESERVED, "type", "place", "owner")
RESERVED_FOR_CELLS = (*_RESERVED, "column", "row", "empty", "owner")


class Label(NamedTuple):
    """`parts` alternate plain text and attribute names, and `joiner` goes between them."""

    parts: tuple[str, ...]
    joiner: str = ""

    @property
    def attributes(self) -> tuple[str, ...]:
        return self.parts[1::2]

    @property
    def is_value_alone(self) -> bool:
        return self.parts == ("", "value", "")

    def of(self, attributes: dict[str, Value], type_name: str) -> str:
        shown = attributes | {"type": type_name}
        parts = [
            _label_part(part, shown.get(part)) if index % 2 else part
            for index, part in enumerate(self.parts)
        ]
        return " ".join(self.joiner.join(filter(None, parts)).split()) or type_name


@dataclass(frozen=True, eq=False)
class PieceType:
    name: str
    pieces: range
    attributes: tuple[str, ...]
    back: tuple[str, ...]
    seen_by: str | None
    sides: tuple[Value, ...]
    label: Label


@dataclass(frozen=True, eq=False)
class Piece:
    type: PieceType
    owner: int | None
    attributes: dict[str, Value]
    # The text of each step or rule that it carries. It is on the front, but is no attribute.
    rules: tuple[tuple[str, str], ...] = ()
    # The attributes that hold lists, players or places, as people read them.
    spelt: dict[str, Value] = field(default_factory=dict)

    @property
    def printed(self) -> dict[str, Value]:
        """Its attributes, ready for JSON: a list is a `list`, and a place goes by its name."""
        own = {name: self.attributes[name] for name in self.type.attributes}
        return own | copy.deepcopy(self.spelt) if self.spelt else own

    @property
    def back_text(self) -> str:
        printed = self.printed
        return ", ".join(filter(None, (_label_part(n, printed.get(n)) for n in self.type.back)))

    def label(self, value: Value = None) -> str:
        """`value` is what a die shows."""
        shown = self.printed | {"value": value} if self.type.sides else self.printed
        return self.type.label.of(shown, self.type.name)


def _shown(piece: Piece, attributes: tuple[str, ...]) -> tuple[Value, ...]:
    return tuple(map(piece.attributes.get, attributes))


def _label_part(attribute: str, value: Value) -> str:
    if value is None or value is False:
        return ""
    if isinstance(value, tuple | list):
        return "/".join(_label_part(attribute, item) for item in value)
    return attribute if value is True else str(value)


@dataclass(frozen=True, eq=False)
class Place:
    """`group` is the name of its zone or board. A `team`'s place is owned by its first member.

    Each site of a board has a `position`, and no other place has.
    """

    id: str
    group: str
    seen_by: str = "everyone"
    owner: int | None = None
    index: int | None = None
    spread: bool = False
    position: tuple[int, int] | None = None
    attributes: dict[str, Value] = field(default_factory=dict)
    team: str | None = None
    # Its name within a zone that has `each`.
    key: str | None = None

    @property
    def is_hand(self) -> bool:
        """Held by someone who may rearrange it, so its order tells others nothing."""
        is_held = self.seen_by in ("owner", "others", "team") and self.owner is not None
        return is_held and not self.spread and self.position is None

    @property
    def goes_to_top_piece(self) -> bool:
        """Whether its owner is that of its top piece, as on a board that is nobody's own."""
        return self.position is not None and self.owner is None


@dataclass(frozen=True, eq=False)
class Zone:
    """`places` has one row for each player, or a single row. Partners may share theirs."""

    name: str
    per_player: bool
    counted: bool
    seen_by: str
    places: tuple[tuple[int, ...], ...]
    per_team: bool = False
    # With `each`, the names of the places in a row.
    keys: Type | None = None


@dataclass(frozen=True, eq=False)
class Variable:
    """Its value for holder `n` lies at `offset + n` among the table's words, or its lists.

    A team's is kept under the seat of its first member. One with `each` is several of these, in a
    row, with names such as `gems[red]`. `span` has the numbers that a sample may draw for it.
    """

    name: str
    holder: Holder
    type: Type
    offset: int
    size: int
    seen_by: str = "everyone"
    span: range | None = None


@dataclass(eq=False)
class Layout:
    title: str
    players: int
    piece_types: dict[str, PieceType] = field(default_factory=dict)
    pieces: list[Piece] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    zones: dict[str, Zone] = field(default_factory=dict)
    boards: dict[str, Board] = field(default_factory=dict)
    attributes: dict[str, Type] = field(default_factory=dict)
    variables: list[Variable] = field(default_factory=list)
    # The fixed teams. Those that go by a rule are the program's.
    teams: dict[str, tuple[int, ...]] = field(default_factory=dict)
    has_secret_actions: bool = False

    def team_of(self, seat: int) -> tuple[int, ...]:
        """A seat that is in no fixed team is alone."""
        return next((seats for seats in self.teams.values() if seat in seats), (seat,))

    def team_name(self, seat: int) -> str:
        return next((name for name, seats in self.teams.items() if seat in seats), seat_name(seat))

    def site(self, place: int) -> tuple[Site, int] | None:
        """A place's description on its board, and the number from which that counts others."""
        found = self.places[place]
        if found.position is None:
            return None
        board = self.boards[found.group]
        start = board.starts[found.owner or 0]
        return board.shape.sites[place - start], start

    @cached_property
    def site_numbers(self) -> dict[str, int]:
        return {place.id: number for number, place in enumerate(self.places) if place.position}

    def spelt(self, value: Value, kind: Type) -> Value:
        """An attribute's value as people read it, ready for JSON."""
        if kind.of:
            return [self.spelt(item, kind.of) for item in value]
        if value is None or kind.kind not in ("player", "place"):
            return value
        return seat_name(value) if kind.kind == "player" else self.places[value].id

    def variables_of(self, holder: Holder) -> list[Variable]:
        return [variable for variable in self.variables if variable.holder == holder]

    @cached_property
    def piece_variables(self) -> list[Variable]:
        return self.variables_of("piece")

    @cached_property
    def dice(self) -> frozenset[int]:
        return frozenset(n for n, piece in enumerate(self.pieces) if piece.type.sides)

    @cached_property
    def fronts(self) -> tuple[int, ...]:
        """For each piece, the first piece that is printed exactly like it."""
        return self._first_alike(lambda piece: (piece.rules, *_shown(piece, piece.type.attributes)))

    @cached_property
    def backs(self) -> tuple[int, ...]:
        """For each piece, the first piece that looks like it from behind."""
        return self._first_alike(lambda piece: _shown(piece, piece.type.back))

    def _first_alike(self, compared: Value) -> tuple[int, ...]:
        first: dict[Value, int] = {}
        return tuple(
            first.setdefault((piece.type, piece.owner, compared(piece)), number)
            for number, piece in enumerate(self.pieces)
        )

    @cached_property
    def twins(self) -> frozenset[int]:
        """The pieces of which there are several copies."""
        copies = {number for number, front in enumerate(self.fronts) if front != number}
        return frozenset(copies | {self.fronts[number] for number in copies})

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return tuple(piece.label() for piece in self.pieces)

    @cached_property
    def plain_labels(self) -> frozenset[int]:
        """The pieces whose label alone tells them from every other."""
        if not all(self.pieces[die].type.label.is_value_alone for die in self.dice):
            return frozenset()
        holders: dict[str, list[int]] = {}
        for number, label in enumerate(self.labels):
            holders.setdefault(label.casefold(), []).append(number)
        for kind in self.piece_types.values():
            for side in kind.sides:
                holders.pop(str(side).casefold(), None)
        return frozenset(found[0] for found in holders.values() if len(found) == 1) - self.dice

    @cached_property
    def has_secrets(self) -> bool:
        hidden = [place.seen_by for place in self.places]
        hidden += [kind.seen_by or "everyone" for kind in self.piece_types.values()]
        hidden += [variable.seen_by for variable in self.variables]
        return self.has_secret_actions or any(seen_by != "everyone" for seen_by in hidden)

    @cached_property
    def own_owners(self) -> tuple[int | None, ...]:
        return tuple(piece.owner for piece in self.pieces)

    @cached_property
    def place_owners(self) -> tuple[int | None, ...]:
        return tuple(place.owner for place in self.places)


def seat_name(seat: int) -> str:
    return f"P{seat + 1}"
