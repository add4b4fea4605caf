"""Chance that makes an observed move turn out as it does on a table that nobody observes."""

from collections.abc import Sequence
from itertools import takewhile
from operator import eq

from rulekit.api import Move, State, table_of, understand
from rulekit.engine.answers import Answer, encode_answer
from rulekit.engine.chance import RecordedChance
from rulekit.engine.notation.move_parser import pick_blindly
from rulekit.runtime.hashes import random_below, random_order
from rulekit.runtime.table import Table


class TableChance(RecordedChance):
    """Gives these `picks` first, and then draws from a table's generator."""

    def __init__(self, table: Table, picks: Sequence[int] = ()) -> None:
        self._table, self._picks = table, picks
        self.outcomes = []

    def _number(self, count: int) -> int:
        if len(self.outcomes) < len(self._picks):
            return self._picks[len(self.outcomes)]
        return random_below(self._table, count)

    def _order(self, count: int) -> list[int]:
        order = list(range(count))
        random_order(self._table, order)
        return order


class _Probe(RecordedChance):
    """Gives these picks and then the first of each, and notes among how many each was."""

    def __init__(self, picks: Sequence[int]) -> None:
        self._picks = picks
        self.outcomes = []
        self.counts: list[int] = []

    def _number(self, count: int) -> int:
        self.counts.append(count)
        return self._picks[len(self.outcomes)] if len(self.outcomes) < len(self._picks) else 0


def blind_picks(state: State, seat: int, move: Move, wanted: Answer) -> list[int]:
    """The picks among a hand's unseen pieces by which a move becomes the wanted answer."""
    if not table_of(state).box.has_secrets:
        return []
    table, named = table_of(state).unobserved_copy(), understand(state, seat, move)[0]
    picks: list[int] = []

    def agreement(pick: int) -> int:
        table.chance = _Probe([*picks, pick])
        found = encode_answer(table, pick_blindly(table, seat, named))
        return sum(takewhile(bool, map(eq, found, encode_answer(table, wanted))))

    while True:
        table.chance = probe = _Probe(picks)
        pick_blindly(table, seat, named)
        if len(probe.counts) <= len(picks):
            return picks
        picks.append(max(range(probe.counts[len(picks)]), key=agreement))
