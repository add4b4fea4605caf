"""The boards of a layout as lists of words by place, each made when it is first wanted."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import groupby, pairwise

from rulekit.model.boards import Lattice, Shape, Site
from rulekit.model.layout import Layout
from rulekit.native.dialect import Fixed
from rulekit.runtime.words import Word

CELL, EDGE, CORNER = 0, 1, 2
_KINDS = {"cell": CELL, "edge": EDGE, "corner": CORNER}
_BITS = 62


class Geometry(Fixed):
    """Each player's copy of a board counts as a board of its own."""

    def __init__(self, layout: Layout) -> None:
        self.layout, self.places = layout, len(layout.places)
        self.copies: list[tuple[Shape, int]] = [
            (board.shape, start) for board in layout.boards.values() for start in board.starts
        ]
        self.starts = [start for _, start in self.copies]
        self.has_own_boards = any(board.per_player for board in layout.boards.values())

    def _by_place(self, blank: Word, value: Callable[[Site, int], Word]) -> list[Word]:
        """`value` is given a site, and the first place of its board."""
        found = [blank] * self.places
        for shape, start in self.copies:
            found[start : start + len(shape.sites)] = [value(site, start) for site in shape.sites]
        return found

    def _touching(self, local: Callable[[Site], Iterable[int]]) -> list[list[int]]:
        return self._by_place([], lambda site, start: [start + other for other in local(site)])

    @cached_property
    def board_of(self) -> list[Word]:
        numbers = {start: number for number, (_, start) in enumerate(self.copies)}
        return self._by_place(None, lambda _, start: numbers[start])

    @cached_property
    def kinds(self) -> list[int]:
        return self._by_place(-1, lambda site, _: _KINDS[site.kind])

    @cached_property
    def cells(self) -> list[int]:
        return [place for place, kind in enumerate(self.kinds) if kind == CELL]

    @cached_property
    def adjacent(self) -> list[list[int]]:
        return self._touching(lambda site: site.neighbours)

    @cached_property
    def diagonals(self) -> list[list[int]]:
        return self._touching(lambda site: site.diagonals)

    @cached_property
    def cells_at(self) -> list[list[int]]:
        return self._touching(lambda site: site.cells)

    @cached_property
    def edges_at(self) -> list[list[int]]:
        return self._touching(lambda site: site.edges)

    @cached_property
    def corners_at(self) -> list[list[int]]:
        return self._touching(lambda site: site.corners)

    @cached_property
    def across(self) -> list[list[int]]:
        """For each edge of a cell or a corner, the one at its other side or end, or -1."""
        sides = {CELL: self.cells_at, CORNER: self.corners_at}
        return [
            [next((far for far in sides[kind][edge] if far != site), -1) for edge in edges]
            if kind in sides
            else []
            for site, (kind, edges) in enumerate(zip(self.kinds, self.edges_at, strict=True))
        ]

    # Spots: where each site is on its board's lattice, counted from 0.

    @cached_property
    def lattices(self) -> list[Lattice]:
        return [shape.lattice for shape, _ in self.copies]

    def _spots(self, axis: int) -> list[int]:
        found = [-1] * self.places
        for shape, start in self.copies:
            along = [spot[axis] for spot in shape.lattice.spots]
            least = min(along, default=0)
            found[start : start + len(along)] = [at - least for at in along]
        return found

    @cached_property
    def columns(self) -> list[int]:
        """-1 for a place that has no spot."""
        return self._spots(0)

    @cached_property
    def rows(self) -> list[int]:
        return self._spots(1)

    @cached_property
    def scales(self) -> list[int]:
        return [lattice.scale for lattice in self.lattices]

    @cached_property
    def is_even(self) -> list[bool]:
        return [lattice.even for lattice in self.lattices]

    @cached_property
    def has_uneven_boards(self) -> bool:
        return not all(self.is_even)

    @cached_property
    def grids(self) -> list[list[list[Word]]]:
        """For each board, its sites by row and column."""
        grids = []
        for shape, start in self.copies:
            placed = range(start, start + len(shape.lattice.spots))
            width = max((self.columns[place] + 1 for place in placed), default=0)
            height = max((self.rows[place] + 1 for place in placed), default=0)
            grid: list[list[Word]] = [[None] * width for _ in range(height)]
            for place in placed:
                grid[self.rows[place]][self.columns[place]] = place
            grids.append(grid)
        return grids

    # Lines. A slot is a position in the `thread`.

    @cached_property
    def _lines(self) -> list[tuple[list[int], int]]:
        return [
            ([self.places if cell is None else start + cell for cell in line.cells], line.rank)
            for shape, start in self.copies
            for line in shape.lines
        ]

    @cached_property
    def has_gaps(self) -> bool:
        return any(self.places in cells for cells, _ in self._lines)

    @cached_property
    def thread(self) -> list[int]:
        """All lines end to end, and then all that backwards. `places` marks each end and gap."""
        forwards = [self.places]
        for cells, _ in self._lines:
            forwards += [*cells, self.places]
        return forwards + forwards[::-1]

    @cached_property
    def line_of(self) -> list[int]:
        """By slot, in the first half of the thread."""
        return [-1] + [n for n, (cells, _) in enumerate(self._lines) for _ in range(len(cells) + 1)]

    @cached_property
    def slots(self) -> list[list[int]]:
        """Where each place is in the first half of the thread, in order."""
        found: list[list[int]] = [[] for _ in range(self.places + 1)]
        for slot in range(len(self.line_of)):
            found[self.thread[slot]].append(slot)
        return found[:-1]

    @cached_property
    def rays(self) -> list[list[int]]:
        """For each place, the first slot and the end of each of its rays."""
        thread, last = self.thread, len(self.thread) - 1
        ends = list(range(len(thread)))
        for slot in reversed(range(last)):
            ends[slot] = slot if thread[slot] == self.places else ends[slot + 1]
        found = []
        for slots in self.slots:
            starts = sorted(
                (self._lines[self.line_of[slot]][1], thread[start], start)
                for slot in slots
                for start in (slot + 1, last - slot + 1)
                if thread[start] != self.places
            )
            found.append([bound for _, _, start in starts for bound in (start, ends[start])])
        return found

    @cached_property
    def unbroken(self) -> list[list[int]]:
        """The lines, parted at their gaps."""
        parts = groupby(self.thread[: len(self.line_of)], lambda cell: cell == self.places)
        runs = (list(cells) for is_gap, cells in parts if not is_gap)
        return [run for run in runs if len(run) > 1]

    @cached_property
    def unbroken_at(self) -> list[list[int]]:
        found: list[list[int]] = [[] for _ in range(self.places)]
        for number, line in enumerate(self.unbroken):
            for cell in line:
                found[cell].append(number)
        return found

    @cached_property
    def bits(self) -> list[int]:
        """One for each cell, if they all fit into a word."""
        found = [0] * self.places
        for at, cell in enumerate(self.cells[:_BITS]):
            found[cell] = 1 << at
        return found

    @cached_property
    def shifts(self) -> tuple[tuple[int, int], ...]:
        """Each direction as a shift of those bits, and the cells that have a next one that way.

        There are none unless every line is one such shift, and runs into no other with the same.
        """
        if len(self.cells) > _BITS or self.has_own_boards:
            return ()
        order = {cell: at for at, cell in enumerate(self.cells)}
        going_on: dict[int, int] = {}
        covered: dict[int, int] = {}
        for line in self.unbroken:
            steps = {order[later] - order[earlier] for earlier, later in pairwise(line)}
            shift, mask = abs(min(steps)), sum(self.bits[cell] for cell in line)
            if len(steps) > 1 or covered.get(shift, 0) & mask:
                return ()
            covered[shift] = covered.get(shift, 0) | mask
            going_on[shift] = going_on.get(shift, 0) | mask - self.bits[max(line)]
        return tuple(going_on.items())

    @cached_property
    def has_shifts(self) -> bool:
        return bool(self.shifts)
