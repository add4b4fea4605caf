"""One sheet of an .xlsx workbook as comma-separated text, with a line for each row.

As text it goes the way of every other table, can be quoted in messages, and fits in a record.
"""

import csv
import io
import re
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from textwrap import dedent
from typing import Any

import openpyxl

# The public reader pads every row and gap, and tells of no formula, merge or hidden row.
from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

from rulekit.model import limits
from rulekit.model.diagnostics import RuleError
from rulekit.model.source import Span
from rulekit.model.wording import choices_help, listed
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.encodings import tidy_cells
from rulekit.reader.sheets import vocabulary
from rulekit.reader.sheets.sheet import LINE_BREAK, WHOLE_ROW, Quirk, Sheet, column_letters

_UNREAD_PART = re.compile(r"xl/(?:drawings|charts|pivot\w+|richData)/|(?<!\.xml)(?<!\.rels)$", re.I)
_SUM = re.compile(
    r"(?:SUM|SUBTOTAL|SUMPRODUCT|AVERAGE|MEDIAN|COUNTA?)\((?:\d+,)?"
    r"(?:[^()!]*\b([A-Z]+)\d+:\1\d+[^()!]*|\w*\[[^@\[\]]+\])\)"
)
_LAST_ROW = 1_048_576
_SAMPLED_ROWS = 40


class _Cells(WorkSheetParser):
    """The text of a sheet's cells by row and column, and their quirks."""

    def __init__(self, sheet: Any, at: Span, reading: Reading) -> None:
        book = sheet.parent
        self.rows: dict[int, dict[int, str]] = {}
        self.quirks: dict[tuple[int, int], Quirk] = {}
        self._room = reading.left("cells")
        self._reading, self._at, self._book = reading, at, book
        with sheet._get_source() as xml:
            dates = book._date_formats, book._timedelta_formats
            super().__init__(xml, sheet._shared_strings, True, book.epoch, *dates)
            deque(self.parse(), maxlen=0)
        for number in self.rows:
            if self.row_dimensions.get(str(number), {}).get("hidden") in ("1", "true"):
                self.quirks[number, WHOLE_ROW] = "hidden"
        self._note_merges()

    def _count(self) -> None:
        self._room -= 1
        if self._room < 0:
            self._reading.exceed("cells", self._at)

    def parse_cell(self, element: Any) -> Any:
        cell = super().parse_cell(element)
        at, text = (cell["row"], cell["column"] - 1), _text(cell["value"])
        if cell["data_type"] == "d":
            self.quirks[at] = "date"
        if (formula := element.find(FORMULA_TAG)) is not None:
            # A formula that gives empty text is saved with the type "str".
            if cell["value"] is None and cell["data_type"] != "str":
                self.quirks[at], text = "unsaved", _text(f"={formula.text or ''}")
            adds = _SUM.fullmatch((formula.text or "")[:200].upper().replace("$", ""))
            if adds and text and adds[1] in (None, column_letters(at[1])):
                self.quirks[at] = "sum"
        if text:
            if not 0 < at[0] <= _LAST_ROW:
                raise ValueError("no sheet has such a row")
            self._count()
            if at[0] not in self.rows and self._is_struck(cell["style_id"]):
                self.quirks[at[0], WHOLE_ROW] = "struck"
            self.rows.setdefault(at[0], {})[at[1]] = text
        return cell

    def _is_struck(self, style: int) -> bool:
        try:
            return bool(self._book._fonts[self._book._cell_styles[style].fontId].strike)
        except (IndexError, TypeError):  # Some programs name styles that they do not save.
            return False

    def _note_merges(self) -> None:
        """Only the first of the merged cells holds the value."""
        numbers = sorted(self.rows)
        columns = sorted({column for cells in self.rows.values() for column in cells})
        for merge in self.merged_cells.mergeCell if self.merged_cells else ():
            left, top, right, bottom = merge.bounds
            if not (text := self.rows.get(top, {}).get(left - 1)):
                continue
            for number in numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]:
                for column in columns[bisect_left(columns, left - 1) : bisect_left(columns, right)]:
                    self._count()
                    self.quirks.setdefault((number, column), "merged" if right > left else "shared")
                    if right == left:
                        self.rows[number][column] = text


def _text(value: object) -> str:
    if isinstance(value, float):
        # Fifteen digits are all that a spreadsheet shows, and hide a formula's rounding.
        return f"{value:.15g}"
    text = "" if value is None else str(value).replace("_x000D_", "")
    lines = dedent("\n".join(line.rstrip() for line in text.splitlines()))
    return lines.strip().replace("\n", LINE_BREAK)


@contextmanager
def _opened(path: Path, at: Span, reading: Reading) -> Iterator[Any]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that do not bear on the values.
            warnings.simplefilter("ignore")
            slim = _without_pictures(path, at, reading)
            yield openpyxl.load_workbook(slim, read_only=True, keep_links=False)
    except (Refusal, RuleError, PermissionError):
        raise
    except Exception:  # A damaged workbook raises whatever the zip or XML code happens to meet.
        help = "Save it again from your spreadsheet, as .xlsx with no password or as .csv."
        raise Refusal("bad-table", at, "this file cannot be read as a workbook", help) from None


def _without_pictures(path: Path, at: Span, reading: Reading) -> io.BytesIO:
    """A copy with only the parts that were counted, so that nothing else can be unpacked."""
    slim = io.BytesIO()
    with zipfile.ZipFile(path) as archive, zipfile.ZipFile(slim, "w") as copy:
        parts = [part for part in archive.infolist() if not _UNREAD_PART.search(part.filename)]
        reading.spend("workbook", sum(part.file_size for part in parts), at)
        for part in parts:
            # Either of these could unpack to far more than the size just counted.
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise zipfile.BadZipFile
            copy.writestr(part.filename, content)
    return slim


def _visible(book: Any) -> list[Any]:
    return [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"][: limits.TABLES]


def sheet_titles(path: Path, at: Span, reading: Reading) -> list[str]:
    with _opened(path, at, reading) as book:
        return [sheet.title for sheet in _visible(book)]


def read_workbook(name: str, path: Path, wanted: str | None, at: Span, reading: Reading) -> Sheet:
    with _opened(path, at, reading) as book:
        title, cells = _choose(book, wanted, at, reading)
    out, written = io.StringIO(), 0
    writer = csv.writer(out, lineterminator="\n")
    for number, row in sorted(cells.rows.items()):
        out.write("\n" * (number - written - 1))
        writer.writerow([row.get(column, "") for column in range(max(row) + 1)])
        written = number
        if out.tell() > limits.FILE_BYTES:
            raise Refusal("too-large", at, f"this sheet is larger than {limits.FILE_BYTES:,} bytes")
    reading.spend("bytes", out.tell(), at)
    source = tidy_cells(f"{name}#{title}" if wanted else name, out.getvalue())
    return Sheet(source.name, source.text, cells.quirks, path)


def _choose(book: Any, wanted: str | None, at: Span, reading: Reading) -> tuple[str, _Cells]:
    if wanted is not None:
        for sheet in book.worksheets:
            if sheet.title.strip().casefold() == wanted.casefold():
                return sheet.title, _Cells(sheet, at, reading)
        help = choices_help("sheet", wanted, book.sheetnames)
        raise Refusal("bad-table", at, f"there is no sheet called {shown(wanted)}", help)
    read = ((sheet.title, _Cells(sheet, at, reading)) for sheet in _visible(book))
    filled = (pair for pair in read if pair[1].rows)
    first = next(filled, None)
    if first and (second := next(filled, None)):
        likeliest, _ = max(chain([first, second], filled), key=lambda pair: _likeness(*pair))
        help = (
            f"The sheets are {listed(sheet.title for sheet in _visible(book))}. "
            f"Name one after the file, like cards.xlsx#{likeliest}"
        )
        raise Refusal("bad-table", at, "this workbook has more than one sheet", help)
    return first or ("", _Cells(book.worksheets[0], at, reading))


def _likeness(title: str, cells: _Cells) -> tuple[int, int]:
    """To a list of cards."""
    top = islice(cells.rows.values(), _SAMPLED_ROWS)
    headings = max(sum(map(vocabulary.is_heading, row.values())) for row in top)
    return headings + vocabulary.title_rank(title), len(cells.rows)
