"""How many steps sites are apart: by a formula, from a table, or by a search that is kept."""

from array import array
from collections import Counter
from functools import cached_property

from rulekit.model.boards import MOST_SITES_TO_MEASURE, steps_from
from rulekit.model.functions import Fault
from rulekit.native.dialect import Fixed
from rulekit.runtime.box import Box
from rulekit.runtime.derived import Derived
from rulekit.runtime.geometry import CELL

_MOST_TABLED = 400


class Distances(Fixed):
    """The sites of one kind on one board are a family, and their places are in a row."""

    def __init__(self, box: Box) -> None:
        self._geometry = geometry = box.geometry
        self._searched: dict[int, array[int]] = {}
        families = list(zip(geometry.board_of, geometry.kinds, strict=True))
        firsts: dict[tuple[int, int], int] = {}
        self.firsts = [firsts.setdefault(family, at) for at, family in enumerate(families)]
        self._sizes = Counter(self.firsts)

    @cached_property
    def bearings(self) -> list[list[int]]:
        """How far a cell lies along each axis, on a board where that tells its distances."""
        geometry = self._geometry
        found: list[list[int]] = [[] for _ in range(geometry.places)]
        for cell in geometry.cells:
            axes = geometry.lattices[geometry.board_of[cell]].axes
            column, row = geometry.layout.places[cell].position or (0, 0)
            found[cell] = [column * right + row * up for right, up in axes]
        return found

    def _search(self, start: int) -> list[int]:
        first = self.firsts[start]
        row = [-1] * self._sizes[first]
        for site, steps in steps_from(start, self._geometry.adjacent):
            row[site - first] = steps
        return row

    def _needs_search(self, place: int) -> bool:
        return self._geometry.kinds[place] >= CELL and not self.bearings[place]

    @cached_property
    def table(self) -> list[list[int]]:
        """For a site of a small family, the steps to each member, or -1. Copies share rows."""
        found: list[list[int]] = [[] for _ in self.firsts]
        for board in self._geometry.layout.boards.values():
            for place in board.sites[: len(board.shape.sites)]:
                if self._needs_search(place) and self._sizes[self.firsts[place]] <= _MOST_TABLED:
                    row = self._search(place)
                    for start in board.starts:
                        found[place - board.starts[0] + start] = row
        return found

    @cached_property
    def has_large_families(self) -> bool:
        return any(self._needs_search(at) and not row for at, row in enumerate(self.table))

    def search(self, start: int, goal: int) -> int:
        if self._sizes[self.firsts[start]] > MOST_SITES_TO_MEASURE:
            message = f"`distance` would have to search over {MOST_SITES_TO_MEASURE:,} sites here"
            raise Fault("too-large", message, "Use a smaller board, or one without gaps.")
        if start not in self._searched:
            self._searched[start] = array("h", self._search(start))
        return self._searched[start][goal - self.firsts[start]]


DISTANCES = Derived("distances", Distances)
