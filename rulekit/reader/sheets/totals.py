"""Tells whether a row's numbers are those of other rows added up, in time linear in the rows."""

from collections.abc import Iterator
from itertools import accumulate

Numbers = dict[int, float]


class Sums:
    """`rows` holds each row's numbers by column, or None for a row that is surely no addend.

    Such a row, like one in `after_gap`, begins a new block.
    """

    def __init__(
        self, rows: list[Numbers | None], after_gap: list[bool], copies: int | None
    ) -> None:
        self._rows, self._copies = rows, copies
        self._running: dict[tuple[int, bool], list[float]] = {}
        self._addends = [0, *accumulate(row is not None for row in rows)]
        self._starts = self._block_edges(range(len(rows)), after_gap, 0)
        self._ends = self._block_edges(range(len(rows))[::-1], [*after_gap[1:], False], 1)[::-1]

    def _block_edges(self, order: range, apart: list[bool], beyond: int) -> list[int]:
        """For each row, the far edge of the nearest block before it in this order."""
        edges, edge, is_open = [], order[0] + beyond, False
        for at in order:
            edges.append(edge)
            if self._rows[at] is not None and (apart[at] or not is_open):
                edge = at + beyond
            is_open = self._rows[at] is not None
        return edges

    def _total(self, column: int, weighted: bool, ranges: list[range]) -> float:
        if (column, weighted) not in self._running:
            terms = (
                row.get(column, 0) * (self._weight(row) if weighted else 1) if row else 0
                for row in self._rows
            )
            self._running[column, weighted] = [0, *accumulate(terms)]
        running = self._running[column, weighted]
        return sum(running[part.stop] - running[part.start] for part in ranges)

    def _weight(self, row: Numbers) -> float:
        return 1 if self._copies is None else row.get(self._copies, 1)

    def _groups(self, at: int) -> Iterator[list[range]]:
        above, below = range(at), range(at + 1, len(self._rows))
        yield from ([above, below], [above], [below])
        yield [range(min(self._starts[at], at), at)]
        yield [range(at + 1, max(self._ends[at], at + 1))]

    def addends(self, at: int, numbers: Numbers, averages: bool) -> int:
        """How many rows this one sums up, or 0. Where there are copies, those alone decide."""
        if self._copies is not None and self._copies in numbers and not averages:
            numbers = {self._copies: numbers[self._copies]}
        for ranges in self._groups(at) if any(numbers.values()) else ():
            count = sum(self._addends[part.stop] - self._addends[part.start] for part in ranges)
            if count and all(
                self._fits(*cell, ranges, count, averages) for cell in numbers.items()
            ):
                return count
        return 0

    def _fits(
        self, column: int, number: float, ranges: list[range], count: int, averages: bool
    ) -> bool:
        plain = self._total(column, False, ranges)
        if column == self._copies:
            return number == plain or (averages and abs(number - plain / count) < 0.051)
        figures = [plain, self._total(column, True, ranges)]
        figures += [count, plain / count] if averages else []
        return any(abs(number - figure) < 0.051 for figure in figures)
