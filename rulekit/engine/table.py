"""The whole state of a game, as a few flat lists of immutable values."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from rulekit.engine.chance import Chance
from rulekit.engine.occupancy import cell_bits
from rulekit.model import limits
from rulekit.model.layout import Layout
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Value

if TYPE_CHECKING:
    from rulekit.engine.observer import Observer

NOWHERE = -1


class Asking(NamedTuple):
    """The ask that the game waits at. `sealed` pairs seats with their answers."""

    ask: Ask
    waiting: tuple[int, ...]
    given: tuple[Value, ...]
    sealed: tuple[tuple[int, Answer], ...] = ()


class Outcome(NamedTuple):
    ending: str | None
    winners: tuple[int, ...]
    draw: bool
    scores: tuple[int, ...]


class Table:
    """`at` lists each place's pieces from the bottom up, and `where` each piece's place.

    `owned` has a mask of cells for each seat, one for nobody, and one of all that hold a piece.
    The script waits at ask number `block`, with the values in `frame`.
    """

    __slots__ = (
        "answer",
        "asking",
        "at",
        "bits",
        "block",
        "chance",
        "face_up",
        "frame",
        "fuel",
        "layout",
        "move_count",
        "next_turn",
        "observer",
        "outcome",
        "owned",
        "players",
        "random",
        "rigged",
        "turn",
        "values",
        "variables",
        "where",
    )

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.at: list[tuple[int, ...]] = [()] * len(layout.places)
        self.where = [NOWHERE] * len(layout.pieces)
        self.bits = cell_bits(layout)
        self.owned = [0] * (layout.players + 2)
        self.values: list[Value] = [
            piece.type.sides[0] if piece.type.sides else piece.attributes.get("value")
            for piece in (layout.pieces if layout.dice else ())
        ]
        self.variables: list[Value] = []
        for variable in layout.variables:
            blank = {"list": (), "flag": False}.get(variable.type.kind)
            self.variables += [blank] * variable.size
        self.face_up: frozenset[int] = frozenset()
        self.players = tuple(range(layout.players))
        self.turn: int | None = None
        self.next_turn: int | None = None
        self.block = 0
        self.frame: tuple[Value, ...] = ()
        self.asking: Asking | None = None
        self.answer: Value = None
        self.outcome: Outcome | None = None
        self.move_count = 0
        self.fuel = limits.STEPS_BETWEEN_MOVES
        self.rigged: tuple[Value, ...] = ()
        self.observer: Observer | None = None
        self.chance = Chance.seeded(0)
        self.random: Callable[[], float] = self.chance.random

    def restore(self, other: "Table") -> None:
        """Takes on another table's position, keeping its own observer and chance."""
        self.at = other.at[:]
        self.where = other.where[:]
        self.owned = other.owned[:]
        self.values = other.values[:]
        self.variables = other.variables[:]
        self.face_up = other.face_up
        self.players = other.players
        self.turn = other.turn
        self.next_turn = other.next_turn
        self.block = other.block
        self.frame = other.frame
        self.asking = other.asking
        self.outcome = other.outcome
        self.move_count = other.move_count
        self.fuel = limits.STEPS_BETWEEN_MOVES

    def unobserved_copy(self) -> "Table":
        twin = Table.__new__(Table)
        twin.restore(self)
        twin.layout = self.layout
        twin.bits = self.bits
        twin.answer = twin.observer = None
        twin.rigged = self.rigged
        twin.chance = self.chance
        twin.random = self.random
        return twin

    def copy(self) -> "Table":
        twin = self.unobserved_copy()
        twin.observer = self.observer and self.observer.copy()
        return twin

    def refuel(self) -> None:
        self.fuel = limits.STEPS_BETWEEN_MOVES

    def owner(self, piece: int) -> int | None:
        own = self.layout.own_owners[piece]
        return self.layout.place_owners[self.where[piece]] if own is None else own

    def place_owner(self, place: int) -> int | None:
        """A zone's player. A cell belongs to whoever owns its top piece."""
        if self.layout.places[place].position is None:
            return self.layout.place_owners[place]
        pieces = self.at[place]
        return self.layout.own_owners[pieces[-1]] if pieces else None

    def label(self, piece: int) -> str:
        if piece in self.layout.dice:
            return self.layout.pieces[piece].label(self.values[piece])
        return self.layout.labels[piece]

    def marks(self, piece: int) -> tuple[Value, ...]:
        """The values of a piece's variables."""
        return tuple([self.variables[mark.offset + piece] for mark in self.layout.piece_variables])
