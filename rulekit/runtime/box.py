"""A layout as lists of words by piece and by place, each made when it is first wanted."""

from collections.abc import Callable
from functools import cached_property

from rulekit.model.layout import Layout, Piece
from rulekit.model.types import Value
from rulekit.native.dialect import Fixed
from rulekit.runtime.geometry import Geometry
from rulekit.runtime.words import Texts, Word, shape_of

SEEN_BY = ("everyone", "owner", "others", "nobody", "team")


class Box(Fixed):
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.texts, self.geometry = Texts(), Geometry(layout)
        self.players = layout.players
        self.pieces, self.places = len(layout.pieces), len(layout.places)
        self.has_secrets = layout.has_secrets
        self.has_twins, self.has_dice = bool(layout.twins), bool(layout.dice)
        self.has_boards, self.has_marks = bool(layout.boards), bool(layout.piece_variables)
        self.own_owners, self.place_owners = list(layout.own_owners), list(layout.place_owners)
        self.fronts, self.backs = list(layout.fronts), list(layout.backs)
        self.is_twin = [piece in layout.twins for piece in range(self.pieces)]
        self.is_cell = [place.position is not None for place in layout.places]
        self.is_hand = [place.is_hand for place in layout.places]
        self.place_seen_by = [SEEN_BY.index(place.seen_by) for place in layout.places]
        kinds = [piece.type for piece in layout.pieces]
        self.piece_seen_by = [kind.seen_by and SEEN_BY.index(kind.seen_by) for kind in kinds]
        # For each seat, a mask of the seats in its fixed team, and the first of them.
        teams = [layout.team_of(seat) for seat in range(self.players)]
        self.mates = [sum(1 << seat for seat in team) for team in teams]
        self.captains = [team[0] for team in teams]
        self.side_counts = [len(kind.sides) for kind in kinds]

    def _by_front(self, row_for: Callable[[Piece], Value]) -> list[list[Word]]:
        """Pieces that are printed alike share one row."""
        pieces = self.layout.pieces
        rows = {front: self.texts.encode(row_for(pieces[front])) for front in self.fronts}
        return [rows[front] for front in self.fronts]

    @cached_property
    def faces(self) -> list[list[Word]]:
        """Each piece's value on each side. One that is no die has a single side."""
        sides = {kind: self.texts.encode(kind.sides) for kind in self.layout.piece_types.values()}
        return [
            sides[piece.type] or [self.texts.encode(piece.attributes.get("value"))]
            for piece in self.layout.pieces
        ]

    @cached_property
    def first_sides(self) -> list[list[int]]:
        """For each side of a die, the first that shows the same."""
        rows = {}
        for kind in self.layout.piece_types.values():
            first: dict[Value, int] = {}
            rows[kind] = [first.setdefault(side, at) for at, side in enumerate(kind.sides)]
        return [rows[piece.type] for piece in self.layout.pieces]

    @cached_property
    def labels(self) -> list[list[Word]]:
        return self._by_front(lambda piece: [piece.label(s) for s in piece.type.sides or [None]])

    def _slots(self, of_lists: bool, holder: str | None, of_pieces: bool) -> list[int]:
        return [
            variable.offset + number
            for variable in self.layout.variables
            if bool(variable.type.of) == of_lists and holder in (None, variable.holder)
            if not of_pieces or variable.type.innermost.kind == "piece"
            for number in range(1 if holder else variable.size)
        ]

    @cached_property
    def word_marks(self) -> list[int]:
        """Where each variable of the pieces begins among the table's `words`."""
        return self._slots(False, "piece", False)

    @cached_property
    def list_marks(self) -> list[int]:
        return self._slots(True, "piece", False)

    @cached_property
    def words_with_pieces(self) -> list[int]:
        return self._slots(False, None, True)

    @cached_property
    def lists_with_pieces(self) -> list[int]:
        return self._slots(True, None, True)

    def _unmarked(self, of_lists: bool, of_pieces: bool | None) -> list[int]:
        """The slots of the variables that are not the pieces' own."""
        return [
            variable.offset + number
            for variable in self.layout.variables
            if variable.holder != "piece" and bool(variable.type.of) == of_lists
            if of_pieces in (None, variable.type.innermost.kind == "piece")
            for number in range(variable.size)
        ]

    @cached_property
    def plain_words(self) -> list[int]:
        return self._unmarked(False, False)

    @cached_property
    def holding_words(self) -> list[int]:
        return self._unmarked(False, True)

    @cached_property
    def unmarked_lists(self) -> list[int]:
        return self._unmarked(True, None)

    @cached_property
    def next_copies(self) -> list[int]:
        """For each piece, the next that is printed like it, or -1."""
        following, latest = [-1] * self.pieces, dict[int, int]()
        for piece in reversed(range(self.pieces)):
            following[piece] = latest.get(self.fronts[piece], -1)
            latest[self.fronts[piece]] = piece
        return following

    @cached_property
    def list_shapes(self) -> list[int]:
        lists = (variable for variable in self.layout.variables if variable.type.of)
        return [shape_of(variable.type) for variable in lists for _ in range(variable.size)]
