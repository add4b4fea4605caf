"""Read-only handles, through which a plugin's code sees players, pieces and places."""

from functools import lru_cache
from numbers import Integral
from typing import Any, NoReturn, Self

from rulekit.model import limits, types
from rulekit.model.layout import Holder, Layout, Variable, seat_name
from rulekit.model.types import Type, Value
from rulekit.model.wording import did_you_mean, listed
from rulekit.runtime.table import Table, owner_of


class Lease:
    """Lends the table for one call. Kept longer, it would reach into another match or a sample."""

    __slots__ = ("_table",)

    def __init__(self, table: Table) -> None:
        self._table: Table | None = table

    def end(self) -> None:
        self._table = None

    @property
    def table(self) -> Table:
        if self._table is None:
            raise RuntimeError("a handle or a context is good only until its call returns")
        return self._table


class Handle:
    """A player, a piece or a place, with the attributes that rules can write after a dot."""

    # Every name here starts with _, so that none hides one of a game's attributes.
    __slots__ = ("_lease", "_number")
    _lease: Lease
    _number: int
    _holder: Holder

    def __init__(self, lease: Lease, number: int) -> None:
        _set_lease(self, lease)
        _set_number(self, number)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f'"{name}" is read-only: only an effect\'s context changes the game')

    __delattr__ = __setattr__

    def __deepcopy__(self, _memo: object = None) -> Self:
        return self

    __copy__ = __deepcopy__

    def __eq__(self, other: object) -> bool:
        # Unequal across calls, so that a cache never answers for a table that has since changed.
        return (
            isinstance(other, type(self))
            and self._number == other._number
            and self._lease is other._lease
        )

    def __hash__(self) -> int:
        return self._number

    def __getattr__(self, name: str) -> Any:
        table = self._lease.table
        if variable := variables_by_name(table.layout, self._holder).get(name):
            return value_of(self._lease, variable, self._number)
        try:
            return self._declared(table, name)
        except KeyError:
            if family := family_of(self._lease, name, self._holder, self._number):
                return family
            layout = table.layout
            variables = variables_by_name(layout, self._holder)
            known = [*variables, *(layout.zones if isinstance(self, Player) else layout.attributes)]
            message = f'a {type(self).__name__.lower()} has no "{name}". '
            raise AttributeError((message + did_you_mean(name, known)).strip()) from None

    def _declared(self, table: Table, name: str) -> Any:
        raise KeyError(name)

    def _attribute(self, attributes: dict[str, Value], name: str) -> Any:
        kind = self._lease.table.layout.attributes[name]
        return to_handles(self._lease, attributes.get(name, _BLANKS.get(kind.kind)), kind)


_set_lease, _set_number = vars(Handle)["_lease"].__set__, vars(Handle)["_number"].__set__


class Player(Handle):
    __slots__ = ()
    _holder = "player"

    def __repr__(self) -> str:
        return seat_name(self._number)

    def _declared(self, table: Table, name: str) -> Any:
        zone = table.layout.zones.get(name)
        if zone and zone.per_player:
            places = tuple(Place(self._lease, place) for place in zone.places[self._number])
            return places if zone.counted else places[0]
        board = table.layout.boards.get(name)
        if board and board.per_player:
            return to_handles(self._lease, board.places("cell", self._number), types.PLACES)
        return {"seat": self._number}[name]


class Piece(Handle):
    __slots__ = ()
    _holder = "piece"

    def __repr__(self) -> str:
        # Not its label: this may end up in an error that a player reads.
        return f"<{self.type}>"

    def _declared(self, table: Table, name: str) -> Any:
        number = self._number
        piece = table.layout.pieces[number]
        match name:
            case "type":
                return piece.type.name
            case "label":
                return table.label(number)
            case "place":
                return Place(self._lease, table.where[number])
            case "owner":
                return to_handles(self._lease, owner_of(table, number), types.PLAYER)
            case "value" if piece.type.sides:
                return table.die_value(number)
        return self._attribute(piece.attributes, name)


class Place(Handle):
    __slots__ = ()
    _holder = "cell"

    def __repr__(self) -> str:
        return self._lease.table.layout.places[self._number].id

    def _declared(self, table: Table, name: str) -> Any:
        number = self._number
        match name:
            case "pieces":
                return to_handles(self._lease, table.at[number], types.PIECES)
            case "empty":
                return not table.at[number]
            case "owner":
                return to_handles(self._lease, table.owners[number], types.PLAYER)
            case "neighbours" | "cells" | "edges" | "corners" if (
                name not in table.layout.attributes
            ):
                site, start = table.layout.site(number) or (None, 0)
                return tuple(Place(self._lease, start + at) for at in getattr(site, name, ()))
        return self._attribute(table.layout.places[number].attributes, name)


@lru_cache(maxsize=64)
def variables_by_name(layout: Layout, holder: Holder) -> dict[str, Variable]:
    """A team's are reached through its players."""
    holders = (holder, "team") if holder == "player" else (holder,)
    return {each.name: each for each in layout.variables if each.holder in holders}


def value_of(lease: Lease, variable: Variable, holder: int) -> Any:
    table = lease.table
    number = table.box.captains[holder] if variable.holder == "team" else holder
    return to_handles(lease, table.variable(variable, number), variable.type)


def family_of(lease: Lease, name: str, holder: Holder, number: int) -> dict[str, Any]:
    """The values of a variable with `each`, by key."""
    return {
        whole[len(name) + 1 : -1]: value_of(lease, variable, number)
        for whole, variable in variables_by_name(lease.table.layout, holder).items()
        if whole.startswith(f"{name}[")
    }


def holder_of(handle: Handle) -> Holder:
    return handle._holder


_BLANKS: dict[str, Value] = {"flag": False, "list": ()}
_HANDLES: dict[str, type[Handle]] = {"player": Player, "piece": Piece, "place": Place}


def to_handles(lease: Lease, value: Value, kind: Type) -> Any:
    if kind.of is not None:
        return tuple([to_handles(lease, item, kind.of) for item in value])
    if kind.kind in _HANDLES and value is not None:
        return _HANDLES[kind.kind](lease, value)
    return value


def from_handles(lease: Lease, value: Any, kind: Type) -> Value:
    """The run-time value. Raises TypeError, which never quotes the value: it may be a secret."""
    if value is None and kind.optional:
        return None
    if kind.kind == "list" and isinstance(value, list | tuple | range):
        if len(value) > limits.LIST_LENGTH:
            raise TypeError(f"a list of over {limits.LIST_LENGTH:,} elements")
        return tuple([from_handles(lease, item, kind.element) for item in value])
    if kind.kind in _HANDLES and isinstance(value, _HANDLES[kind.kind]):
        if value._lease is not lease:
            raise TypeError("a handle that was kept from an earlier call")
        return value._number
    if kind.kind == "flag" and isinstance(value, bool):
        return value
    if kind.kind == "number" and isinstance(value, Integral) and not isinstance(value, bool):
        if abs(int(value)) > limits.INTEGER:
            raise TypeError(f"a number beyond ±{limits.INTEGER:,}")
        return int(value)
    if kind.kind in ("name", "text") and isinstance(value, str):
        if kind.members and value not in kind.members:
            raise TypeError(f"a name other than {listed(kind.members, 'or')}")
        return str.__str__(value)  # The plain text of an enum's member too.
    raise TypeError(f"{described(value)} where {kind} is due")


def described(value: object) -> str:
    noun = type(value).__name__
    if value is None:
        return "None"
    return f"a {noun.lower()}" if isinstance(value, Handle) else f"a Python {noun}"
