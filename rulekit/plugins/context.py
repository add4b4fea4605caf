"""What an effect may do: the engine's primitives, so that secrecy and replay still hold."""

from collections.abc import Iterable
from typing import Any

from rulekit.model import types
from rulekit.model.layout import Holder, Variable
from rulekit.model.types import Type, Value
from rulekit.model.wording import choices_help
from rulekit.plugins.handles import (
    Handle,
    Lease,
    Piece,
    Place,
    described,
    family_of,
    from_handles,
    holder_of,
    value_of,
    variables_by_name,
)
from rulekit.runtime import primitives
from rulekit.runtime.table import Table
from rulekit.runtime.values import check_span


class Context:
    """An effect's first argument. Pieces are given as one, as several, or as their place."""

    __slots__ = ("_lease",)

    def __init__(self, lease: Lease) -> None:
        self._lease = lease

    def _given(self, method: str, value: object, kind: Type) -> Value:
        try:
            return from_handles(self._lease, value, kind)
        except TypeError as error:
            raise TypeError(f"{method} was given {error}") from None

    def _pieces(self, method: str, pieces: Handle | Iterable[Handle]) -> Value:
        if isinstance(pieces, Place):
            return self._lease.table.at[self._given(method, pieces, types.PLACE)][:]
        several = list(pieces) if isinstance(pieces, Iterable) else [pieces]
        return list(self._given(method, several, types.PIECES))

    def _variable(self, name: str, holder: Holder) -> Variable:
        known = variables_by_name(self._lease.table.layout, holder)
        if name not in known:
            advice = choices_help(f"{holder} variable", name, known)
            raise LookupError(f'the {holder} has no variable called "{name}". {advice}')
        return known[name]

    def move(self, pieces: Handle | Iterable[Handle], to: Handle) -> None:
        """Puts pieces on top of a place."""
        table, target = self._lease.table, self._given("move", to, types.PLACE)
        moving = self._pieces("move", pieces)
        if table.observer:
            # Code may have picked pieces by their fronts, so seats can follow only a whole place.
            table.observer.picking = isinstance(pieces, Place)
        primitives.move(table, moving, target)

    def roll(self, dice: Handle | Iterable[Handle]) -> None:
        primitives.roll(self._lease.table, self._pieces("roll", dice))

    def shuffle(self, place: Handle) -> None:
        primitives.shuffle(self._lease.table, [self._given("shuffle", place, types.PLACE)])

    def say(self, text: str) -> None:
        """Speaks to everyone."""
        table, words = self._lease.table, self._given("say", text, types.TEXT)
        if table.observer:
            table.observer.said(table, [(words, types.TEXT)])

    def get(self, name: str) -> Any:
        """A variable of the game."""
        if family := family_of(self._lease, name, "game", 0):
            return family
        return value_of(self._lease, self._variable(name, "game"), 0)

    def set(self, name: str, value: object, of: Handle | None = None) -> None:
        """Sets a variable of the game, or `of` a player, a piece or a cell, or a die's value."""
        table, number = self._lease.table, 0
        if of is not None:
            if not isinstance(of, Handle):
                raise TypeError(f"set was given {described(of)} where a handle is due")
            kind = {"player": types.PLAYER, "piece": types.PIECE, "cell": types.PLACE}[
                holder_of(of)
            ]
            number = self._given("set", of, kind)
        if isinstance(of, Piece) and name == "value":
            _turn_die(table, number, value)
            return
        variable = self._variable(name, "game" if of is None else holder_of(of))
        number = table.box.captains[number] if variable.holder == "team" else number
        store = primitives.set_list if variable.type.of else primitives.set_word
        words = table.box.texts.encode(self._given("set", value, variable.type))
        if variable.span:
            check_span(words, variable.span[0], variable.span[-1])
        store(table, variable.offset + number, words)
        if table.observer:
            table.observer.set(table, variable, number)


def _turn_die(table: Table, die: int, wanted: object) -> None:
    sides = [side for side in table.layout.pieces[die].type.sides if str(side) == str(wanted)]
    if not sides:
        primitives.no_such_side(table, die, wanted)
    primitives.turn_die(table, die, table.box.texts.encode(sides[0]))
