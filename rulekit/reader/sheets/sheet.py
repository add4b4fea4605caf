"""A sheet as it is stored, and as it stands in a game once it has been read."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import CellSpan, Source
from rulekit.reader.nodes import Scalar, Sequence

# What a workbook knows of a cell besides its text. A `shared` cell is merged with those above or
# below it, a `sum` adds up its own column, and an `unsaved` formula has no result.
Quirk = Literal["date", "merged", "shared", "sum", "unsaved", "hidden", "struck"]
# How sure it is that a row is no piece. A `plain` one is left out in silence, a `presumed` one is
# left out with advice, a `likely` one is kept with advice, and an `unreadable` one is an error.
Certainty = Literal["plain", "presumed", "likely", "unreadable"]
WHOLE_ROW = -1
# A line break inside a workbook's cell. In its text, each row stays on one line.
LINE_BREAK = "␤"
_WORKBOOK = re.compile(r"(.*\.xlsx)(?:#(.*))?", re.IGNORECASE | re.DOTALL)


def split_sheet(written: str) -> tuple[str, str | None]:
    """`cards.xlsx#Heroes` names one sheet of a workbook."""
    found = _WORKBOOK.fullmatch(written)
    return (found[1], found[2].strip()) if found and found[2] is not None else (written, None)


def is_workbook(written: str) -> bool:
    return bool(_WORKBOOK.fullmatch(written))


def column_letters(column: int) -> str:
    quotient, letter = divmod(column, 26)
    return (column_letters(quotient - 1) if quotient else "") + chr(ord("A") + letter)


@dataclass(frozen=True, eq=False)
class Sheet(Source):
    """`quirks` go by a row's number from 1, and a column's from 0."""

    quirks: dict[tuple[int, int], Quirk] = field(default_factory=dict)
    path: Path | None = None


class Cell(NamedTuple):
    """`text` has single spaces. `typed` is all that was written, from the offset `start` on."""

    text: str
    span: CellSpan
    typed: str = ""
    start: int = 0
    in_quotes: bool = False


class Row(NamedTuple):
    """The cells that hold something, by column. `width` counts the empty ones too."""

    number: int
    cells: dict[int, Cell]
    width: int
    after_gap: bool

    @property
    def first(self) -> Cell:
        return next(iter(self.cells.values()))


@dataclass(frozen=True, eq=False, kw_only=True)
class Grid(Scalar):
    """The value of `table` until the overlays are merged: the file's name, with its rows."""

    sheet: Sheet
    rows: list[Row]


@dataclass(eq=False)
class Column:
    """`heading` is what `columns` calls it, and `name` is its attribute's, if it has one."""

    index: int
    heading: str
    span: CellSpan
    name: str = ""
    # Whether `columns` says what it is.
    settled: bool = False
    may_be_copies: bool = False
    cells: list[Cell] = field(default_factory=list)
    doubts: list[Diagnostic] = field(default_factory=list)


class Verdict(NamedTuple):
    """A row that is or may be no piece. `called` is its key under `rows`."""

    row: Row
    called: str
    what: str
    certainty: Certainty


@dataclass(frozen=True, eq=False)
class Table(Sequence):
    """The items are the pieces' rows. `called` and `latent` go by their positions.

    `latent` has the doubts about rows with no copies, which matter once these are given some.
    """

    columns: list[Column]
    naming: Column | None
    called: list[str]
    verdicts: list[Verdict]
    latent: dict[int, list[Diagnostic]]
