"""Decides whether a game has ended, and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rulekit.engine.primitives import finish
from rulekit.engine.table import Table
from rulekit.engine.values import nobody_on_turn
from rulekit.model.program import Code


class Ending(NamedTuple):
    """`winners` gives a list of seats, or None for a draw."""

    name: str
    conditional: bool
    winners: Code | None
    winners_need_player: bool


@dataclass(frozen=True)
class Endings:
    """`first_holding` gives the number of the first ending that holds for a mover, or else 0."""

    endings: Sequence[Ending]
    first_holding: Code
    score: Code

    def conclude(self, table: Table, movers: Sequence[int]) -> bool:
        """Ends the game if an ending holds for any mover, pooling the winners."""
        holding = [(self.first_holding(table, mover), mover) for mover in movers]
        first = min([number for number, _ in holding if number], default=0)
        if first:
            self._end(table, self.endings[first - 1], [m for n, m in holding if n == first])
        return bool(first)

    def force(self, table: Table) -> None:
        """Ends the game because the turns have run out, or a rule says so."""
        for ending in self.endings:
            if not ending.conditional:
                if ending.winners_need_player and table.turn is None:
                    nobody_on_turn()
                self._end(table, ending, [table.turn or 0])
                return
        if not self.conclude(table, table.players):
            finish(table, None, None, False, self._scores(table))

    def _scores(self, table: Table) -> tuple[int, ...]:
        return tuple([self.score(table, seat) for seat in range(table.layout.players)])

    def _end(self, table: Table, ending: Ending, movers: list[int]) -> None:
        if ending.winners is None:
            finish(table, ending.name, None, False, self._scores(table))
            return
        named = [ending.winners(table, mover) for mover in movers]
        winners = [seat for seats in named for seat in seats or ()]
        finish(table, ending.name, winners, None in named, self._scores(table))
