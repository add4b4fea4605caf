"""Read-only handles, through which a plugin's code sees players, pieces and places."""

from typing import Any

from rulekit.engine.table import Table
from rulekit.model import limits, types
from rulekit.model.layout import Holder, seat_name
from rulekit.model.types import Type, Value


class Handle:
    """Has the attributes that rules can write after a dot. Equal handles stand for one thing."""

    __slots__ = ("_number", "_table")
    _number: int
    _table: Table
    holder: Holder

    def __init__(self, table: Table, number: int) -> None:
        object.__setattr__(self, "_table", table)
        object.__setattr__(self, "_number", number)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{self!r} is read-only: an effect changes it through its context")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and self._number == other._number

    def __hash__(self) -> int:
        return self._number

    def __getattr__(self, name: str) -> Any:
        table = self._table
        for variable in table.layout.variables_of(self.holder):
            if variable.name == name:
                return to_handles(
                    table, table.variables[variable.offset + self._number], variable.type
                )
        try:
            return self._declared(name)
        except KeyError:
            raise AttributeError(f'a {type(self).__name__.lower()} has no "{name}"') from None

    def _declared(self, name: str) -> Any:
        raise KeyError(name)


class Player(Handle):
    __slots__ = ()
    holder = "player"

    def __repr__(self) -> str:
        return seat_name(self._number)

    def _declared(self, name: str) -> Any:
        if name == "seat":
            return self._number
        zone = self._table.layout.zones[name]
        if not zone.per_player:
            raise KeyError(name)
        places = tuple(Place(self._table, place) for place in zone.places[self._number])
        return places if zone.counted else places[0]


class Piece(Handle):
    __slots__ = ()
    holder = "piece"

    def __repr__(self) -> str:
        # Not its label: this may end up in an error that a player reads.
        return f"<{self.type}>"

    def _declared(self, name: str) -> Any:
        table, number = self._table, self._number
        piece = table.layout.pieces[number]
        match name:
            case "type":
                return piece.type.name
            case "label":
                return table.label(number)
            case "place":
                return Place(table, table.where[number])
            case "owner":
                return to_handles(table, table.owner(number), types.PLAYER)
            case "value" if piece.type.sides:
                return table.values[number]
        return piece.attributes.get(name, _blank(table, name))


class Place(Handle):
    __slots__ = ()
    holder = "cell"

    def __repr__(self) -> str:
        return self._table.layout.places[self._number].id

    def _declared(self, name: str) -> Any:
        table, number = self._table, self._number
        match name:
            case "id":
                return repr(self)
            case "pieces":
                return to_handles(table, table.at[number], types.PIECES)
            case "empty":
                return not table.at[number]
            case "owner":
                return to_handles(table, table.place_owner(number), types.PLAYER)
        return table.layout.places[number].attributes.get(name, _blank(table, name))


def _blank(table: Table, attribute: str) -> bool | None:
    return False if table.layout.attributes[attribute].kind == "flag" else None


_HANDLES: dict[str, type[Handle]] = {"player": Player, "piece": Piece, "place": Place}
_PLAIN: dict[str, type] = {"number": int, "flag": bool, "name": str, "text": str}


def to_handles(table: Table, value: Value, kind: Type) -> Any:
    if kind.kind == "list":
        return tuple([to_handles(table, item, kind.element) for item in value])
    return (
        _HANDLES[kind.kind](table, value) if kind.kind in _HANDLES and value is not None else value
    )


def from_handles(value: Any, kind: Type) -> Value:
    """The run-time value. Raises TypeError if it is not of this type."""
    if value is None and kind.optional:
        return None
    if kind.kind == "list":
        if isinstance(value, list | tuple) and len(value) <= limits.LIST_LENGTH:
            return tuple([from_handles(item, kind.element) for item in value])
    elif kind.kind in _HANDLES:
        if isinstance(value, _HANDLES[kind.kind]):
            return value._number
    elif type(value) is _PLAIN.get(kind.kind):
        if isinstance(value, int) and abs(value) > limits.INTEGER:
            raise TypeError(f"a number beyond ±{limits.INTEGER:,}")
        if not kind.members or value in kind.members:
            return value
        raise TypeError(f"a name that is no {kind.noun}")
    raise TypeError(f"a Python {type(value).__name__} where {kind} is due")
