"""Texts that an author wrote, and positions in them."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True, eq=False)
class Source:
    """A decoded file whose lines end in a bare newline. `name` is how messages call it."""

    name: str
    text: str = ""

    @cached_property
    def _lines(self) -> list[str]:
        return self.text.split("\n")

    def line(self, number: int) -> str:
        return self._lines[number - 1] if 0 < number <= len(self._lines) else ""


@dataclass(frozen=True, slots=True)
class Span:
    """Some characters on one line. Lines and columns count from 1."""

    source: Source
    line: int = 1
    column: int = 1
    length: int = 1

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


@dataclass(frozen=True, slots=True)
class CellSpan(Span):
    """A cell of a sheet. `cell` is what a spreadsheet calls it, such as B3."""

    cell: str = ""


class InnerSpan(CellSpan):
    """A spot inside a cell. A line of the file need not be a row, so messages name the cell."""
