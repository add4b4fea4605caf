"""The boards of a layout as lists of words by place, each made when it is first wanted."""

from functools import cached_property

from rulekit.model.layout import Layout
from rulekit.native.dialect import Fixed
from rulekit.runtime.words import Word


class Geometry(Fixed):
    def __init__(self, layout: Layout) -> None:
        self.layout, self.places = layout, len(layout.places)

    @cached_property
    def board_of(self) -> list[Word]:
        numbers = {name: number for number, name in enumerate(self.layout.boards)}
        return [numbers[place.group] if place.position else None for place in self.layout.places]

    @cached_property
    def columns(self) -> list[int]:
        return [place.position[0] if place.position else 0 for place in self.layout.places]

    @cached_property
    def rows(self) -> list[int]:
        return [place.position[1] if place.position else 0 for place in self.layout.places]

    @cached_property
    def grids(self) -> list[list[list[Word]]]:
        """For each board, its cells by row and column, both counted from 0."""
        return [
            [
                [board.cell_at.get((column, row)) for column in range(1, board.columns + 1)]
                for row in range(1, board.rows + 1)
            ]
            for board in self.layout.boards.values()
        ]

    def _stepping(self, right: int, up: int) -> list[Word]:
        boards = self.layout.boards
        return [
            place.position
            and boards[place.group].cell_at.get((place.position[0] + right, place.position[1] + up))
            for place in self.layout.places
        ]

    @cached_property
    def adjacent(self) -> list[list[int]]:
        steps = [self._stepping(*step) for step in ((0, -1), (-1, 0), (1, 0), (0, 1))]
        return [
            [cell for cell in around if cell is not None] for around in zip(*steps, strict=True)
        ]

    @cached_property
    def cells(self) -> list[int]:
        """They are numbered row by row, from the left."""
        return [
            place
            for place, is_cell in enumerate(
                [place.position is not None for place in self.layout.places]
            )
            if is_cell
        ]

    @cached_property
    def behind(self) -> tuple[list[int], ...]:
        """The cell before each, in the four directions of a line. At an edge it is `places`."""
        steps = (self._stepping(*step) for step in ((-1, 0), (0, -1), (-1, -1), (1, -1)))
        return tuple([self.places if cell is None else cell for cell in step] for step in steps)
