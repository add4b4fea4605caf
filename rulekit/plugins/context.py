"""What an effect may do: the engine's primitives, so that secrecy and replay still hold."""

from collections.abc import Iterable
from typing import Any

from rulekit.engine import primitives
from rulekit.engine.table import Table
from rulekit.model import types
from rulekit.plugins.handles import Handle, Piece, Place, Player, from_handles, to_handles

Pieces = Piece | Place | Iterable[Piece]


class Context:
    def __init__(self, table: Table) -> None:
        self._table = table

    @staticmethod
    def _pieces(pieces: Pieces) -> Any:
        if isinstance(pieces, Place):
            pieces = pieces.pieces
        return from_handles([pieces] if isinstance(pieces, Piece) else list(pieces), types.PIECES)

    def move(self, pieces: Pieces, to: Place) -> None:
        primitives.move(self._table, self._pieces(pieces), from_handles(to, types.PLACE))

    def roll(self, dice: Pieces) -> None:
        primitives.roll(self._table, self._pieces(dice))

    def shuffle(self, place: Place) -> None:
        primitives.shuffle(self._table, [from_handles(place, types.PLACE)])

    def say(self, text: str) -> None:
        primitives.say(self._table, None, [from_handles(text, types.TEXT)], [types.TEXT])

    def get(self, name: str) -> Any:
        """A variable of the game."""
        for variable in self._table.layout.variables_of("game"):
            if variable.name == name:
                return to_handles(
                    self._table, self._table.variables[variable.offset], variable.type
                )
        raise LookupError(f'the game has no variable called "{name}"')

    def set(self, name: str, value: Any, of: Player | Piece | Place | None = None) -> None:
        """Sets a variable of the game, or `of` a player, a piece or a cell."""
        holder = of.holder if isinstance(of, Handle) else "game"
        for variable in self._table.layout.variables_of(holder):
            if variable.name == name:
                number = of._number if of is not None else 0
                primitives.set_variable(
                    self._table, variable, number, from_handles(value, variable.type)
                )
                return
        raise LookupError(f'the {holder} has no variable called "{name}"')
