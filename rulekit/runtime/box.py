"""A layout as lists of words by piece and by place, each made when it is first wanted."""

from collections.abc import Callable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from rulekit.model.layout import Layout, Piece, Variable
from rulekit.model.types import Value
from rulekit.native.dialect import Fixed
from rulekit.runtime.geometry import Geometry
from rulekit.runtime.words import Texts, Word, shape_of

SEEN_BY = ("everyone", "owner", "others", "nobody", "team")
HOLDERS = ("game", "player", "team", "piece", "cell")


class UnseenChanges(NamedTuple):
    """The secret variables that may change unnoticed: at any time, or in each secret action.

    Beside each of an action's stands whether it changes only the mover's own.
    """

    anywhere: frozenset[Variable] = frozenset()
    by_action: Mapping[str, frozenset[tuple[Variable, bool]]] = MappingProxyType({})


class Box(Fixed):
    def __init__(self, layout: Layout, unseen_changes: UnseenChanges) -> None:
        self.layout, self.unseen_changes = layout, unseen_changes
        self.texts, self.geometry = Texts(), Geometry(layout)
        self.players = layout.players
        self.pieces, self.places = len(layout.pieces), len(layout.places)
        self.has_secrets = layout.has_secrets
        self.has_twins, self.has_dice = bool(layout.twins), bool(layout.dice)
        self.secret_variables = [v for v in layout.variables if v.seen_by != "everyone"]
        self.has_secret_variables = bool(self.secret_variables)
        # A piece's variables are its marks. The secret ones are no part of how it looks.
        self.open_marks = [v for v in layout.piece_variables if v.seen_by == "everyone"]
        self.secret_marks = [v.offset for v in self.secret_variables if v.holder == "piece"]
        self.has_boards, self.has_marks = bool(layout.boards), bool(self.open_marks)
        self.has_secret_marks = bool(self.secret_marks)
        self.own_owners, self.place_owners = list(layout.own_owners), list(layout.place_owners)
        self.fronts, self.backs = list(layout.fronts), list(layout.backs)
        # Were copies one choice only while their secret marks agree, the moves would tell of those.
        twins = () if self.secret_marks else layout.twins
        self.is_twin = [piece in twins for piece in range(self.pieces)]
        self.is_spread = [place.spread for place in layout.places]
        self.goes_to_top_piece = [place.goes_to_top_piece for place in layout.places]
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
        """Where each public variable of the pieces begins among the table's `words`."""
        return [at for at in self._slots(False, "piece", False) if at not in self.secret_marks]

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
        """The slots of the public variables that are not the pieces' own."""
        return [
            variable.offset + number
            for variable in self.layout.variables
            if variable.holder != "piece" and bool(variable.type.of) == of_lists
            if variable.seen_by == "everyone"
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

    def holders(self, variable: Variable) -> list[int]:
        """Those of a variable's slots that are in use."""
        if variable.holder == "team":
            return sorted(set(self.captains))
        if variable.holder == "cell":
            return [place for place in range(variable.size) if self.layout.places[place].position]
        return list(range(variable.size))

    @cached_property
    def secret_words(self) -> list[int]:
        """The slots of the secret variables that are not the pieces' own."""
        unmarked = (variable for variable in self.secret_variables if variable.holder != "piece")
        return [v.offset + holder for v in unmarked for holder in self.holders(v)]

    @cached_property
    def word_secrets(self) -> list[int]:
        """For each of the table's `words`, the number of its secret variable, or -1."""
        numbers = {variable: number for number, variable in enumerate(self.secret_variables)}
        single = (variable for variable in self.layout.variables if not variable.type.of)
        return [numbers.get(variable, -1) for variable in single for _ in range(variable.size)]

    @cached_property
    def secret_sights(self) -> list[list[int]]:
        """For each secret variable: who sees it, what holds it, and its offset."""
        return [
            [SEEN_BY.index(variable.seen_by), HOLDERS.index(variable.holder), variable.offset]
            for variable in self.secret_variables
        ]

    @cached_property
    def secret_spans(self) -> list[list[int]]:
        """For each secret variable, the first of the numbers that it may hold, and their count."""
        spans = (variable.span or range(0) for variable in self.secret_variables)
        return [[span.start, len(span)] for span in spans]

    @cached_property
    def secret_values(self) -> list[list[Word]]:
        """For each secret variable, what else it may hold."""
        return [self.texts.encode(self._values(variable)) for variable in self.secret_variables]

    def _values(self, variable: Variable) -> list[Value]:
        kind = variable.type
        values: list[Value] = []
        if kind.kind == "flag":
            values += [False, True]
        elif kind.kind == "player":
            values += range(self.players)
        elif kind.kind == "place":
            groups = (place.group for place in self.layout.places)
            values += [n for n, g in enumerate(groups) if g in kind.members or not kind.members]
        elif kind.kind == "name":
            values += kind.members
        return [*values, None] if kind.optional or not (values or variable.span) else values

    @cached_property
    def distinct_fronts(self) -> list[int]:
        return list(dict.fromkeys(self.fronts))

    @cached_property
    def front_numbers(self) -> list[int]:
        """For each piece, the position of its front among the `distinct_fronts`."""
        numbers = {front: number for number, front in enumerate(self.distinct_fronts)}
        return [numbers[front] for front in self.fronts]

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
