"""Decides whether a game has ended, and who has won."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rulekit.engine.primitives import finish
from rulekit.engine.table import Outcome, Table
from rulekit.engine.values import nobody_on_turn
from rulekit.model.program import Code

# Half the cost of calling the class, which counts where a whole game takes microseconds.
_outcome = partial(tuple.__new__, Outcome)


class Ending(NamedTuple):
    """`winners` gives a list of seats, or None for a draw. `close` is its `do`."""

    name: str
    conditional: bool
    winners: Code | None
    needs_player: bool
    close: Code | None


@dataclass(frozen=True)
class Endings:
    """`first_holding` gives the number of the first ending that holds for a mover, or else 0."""

    endings: Sequence[Ending]
    first_holding: Code
    scores: Code

    def conclude(self, table: Table, movers: Sequence[int]) -> bool:
        """Ends the game if an ending holds for any mover, pooling the winners."""
        holding = [(self.first_holding(table, mover), mover) for mover in movers]
        first = min([number for number, _ in holding if number], default=0)
        if not first:
            return False
        name, _, winners, _, close = self.endings[first - 1]
        if close:
            close(table, next(mover for number, mover in holding if number == first))
        if winners is None:
            self._by_score(table, name)
            return True
        named = [winners(table, mover) for number, mover in holding if number == first]
        pooled = tuple(sorted({seat for seats in named for seat in seats or ()}))
        finish(table, Outcome(name, pooled, None in named and not pooled, self.scores(table)))
        return True

    def end(self, table: Table, number: int, mover: int) -> None:
        """Ends the game by the ending with this number, for one mover."""
        name, _, winners, _, close = self.endings[number - 1]
        if close:
            close(table, mover)
        if winners is None:
            self._by_score(table, name)
            return
        named = winners(table, mover)
        seats = (named or ()) if named is None or len(named) < 2 else tuple(sorted(set(named)))
        finish(table, _outcome((name, seats, named is None, self.scores(table))))

    def force(self, table: Table) -> None:
        """Ends the game because the turns have run out, or a rule says so."""
        for number, ending in enumerate(self.endings, 1):
            if not ending.conditional:
                if ending.needs_player and table.turn is None:
                    nobody_on_turn()
                self.end(table, number, table.turn or 0)
                return
        if not self.conclude(table, table.players):
            self._by_score(table, None)

    def _by_score(self, table: Table, ending: str | None) -> None:
        scores, best = self.scores(table), 0
        winners: tuple[int, ...] = ()
        for seat in table.players:
            if not winners or scores[seat] > best:
                winners, best = (seat,), scores[seat]
            elif scores[seat] == best:
                winners += (seat,)
        finish(table, _outcome((ending, winners, False, scores)))
