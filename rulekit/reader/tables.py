"""A table's text to one mapping for each row, under the names in its header."""

import re

from rulekit.model.source import Source, Span
from rulekit.reader.cells import read_column
from rulekit.reader.grid import Row, read_rows
from rulekit.reader.nodes import Entry, Mapping, Scalar, Sequence
from rulekit.reader.reading import Reading, Refusal, shown

_SHEET = re.compile(r"(.*\.xlsx)#(.*)", re.IGNORECASE | re.DOTALL)
_TOTAL = re.compile("(?:grand |sub)?totals?:?|summe?:?|gesamt:?", re.IGNORECASE)
_LAYOUT = "The first row names the columns. A title may stand above it, alone in its row."


def split_sheet(written: str) -> tuple[str, str | None]:
    """`cards.xlsx#Heroes` names one sheet of a workbook."""
    found = _SHEET.fullmatch(written)
    return (found[1], found[2].strip()) if found else (written, None)


def read_table(source: Source, name: Scalar, reading: Reading) -> Sequence:
    from_workbook = split_sheet(name.text)[0].lower().endswith(".xlsx")
    rows = read_rows(source, "," if from_workbook else None, reading)
    if not rows:
        raise Refusal("bad-table", Span(source), "this table is empty", _LAYOUT)
    header, *body = rows[_titles(rows) :]
    keys = _keys(header)
    if not body:
        message = "this table has no rows under its header"
        raise Refusal("bad-table", header.first.span, message, _LAYOUT)
    if len(keys) == 1 < len(body) and body[0].after_gap and not body[1].after_gap:
        message = "this could be a title, or the name of the only column"
        help = "If it is a title, remove it. If it is the name, remove the empty row under it."
        raise Refusal("bad-table", header.first.span, message, help)
    for row in body:
        _check_row(row, header, keys, row is body[-1], reading)
    *pieces, last = body
    first_column, last_column = min(keys), max(keys)
    named = all(first_column in row.cells for row in pieces)
    if pieces and named and last.after_gap and first_column not in last.cells:
        message = "this last row stands apart and has no first cell, as a row of totals would"
        help = "Remove it if it holds totals. If it is a piece, remove the empty row above it."
        reading.error("bad-table", last.first.span, message, help)
    if short := next((row for row in body if 1 < row.width <= last_column), None):
        message = "this row has fewer cells than the header, so its last ones count as empty"
        help = "If one is missing from the middle, the rest are in the wrong columns."
        reading.warn("bad-table", short.first.span, message, help)

    columns: dict[int, list[int]] = {column: [] for column in keys}
    for index, row in enumerate(body):
        for column in row.cells:
            columns[column].append(index)
    mappings = [Mapping(row.first.span) for row in body]
    for column, key in keys.items():
        values = read_column([body[index].cells[column] for index in columns[column]], reading)
        for index, value in zip(columns[column], values, strict=True):
            mappings[index].entries[key.text] = Entry(key, value)
    return Sequence(tuple(mappings), name.span)


def _normal(heading: str) -> str:
    return heading.lower().replace(" ", "_")


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the header. A doubtful one is kept, and so is refused aloud."""
    widest = max(len(row.cells) for row in rows)
    start = 0
    for index, row in enumerate(rows[:-1]):
        below = rows[index + 1]
        is_names = all(_normal(cell.text).isidentifier() for cell in row.cells.values())
        if len(row.cells) == 1:
            text = row.first.text
            may_be_header = is_names and (widest == 1 or (text.islower() and " " not in text))
            if may_be_header and (widest == 1 or not below.after_gap):
                break
            if widest == 1 and not below.after_gap:
                continue
            start = index + 1
        elif len(row.cells) == widest and is_names:
            break
        elif below.after_gap and len(below.cells) == widest > len(row.cells):
            start = index + 1
            break
    return start


def _keys(header: Row) -> dict[int, Scalar]:
    keys: dict[int, Scalar] = {}
    names: set[str] = set()
    for column, cell in header.cells.items():
        name = _normal(cell.text)
        if not name.isidentifier():
            help = f"A name has letters, digits and spaces, and starts with a letter.\n{_LAYOUT}"
            message = f"{shown(cell.text)} cannot be the name of a column"
            raise Refusal("bad-table", cell.span, message, help)
        if name in names:
            message = f"two columns are called {shown(name)}"
            raise Refusal("bad-table", cell.span, message, f"Rename one of them.\n{_LAYOUT}")
        names.add(name)
        keys[column] = Scalar(name, cell.span)
    return keys


def _check_row(
    row: Row, header: Row, keys: dict[int, Scalar], is_last: bool, reading: Reading
) -> None:
    for column, cell in row.cells.items():
        if column not in keys:
            message = f"{shown(cell.text)} stands in a column that has no name"
            help = (
                f"Line {header.first.span.line} is read as the header. Name the column there, or "
                f"put quotes around a cell that has the separator in it.\n{_LAYOUT}"
            )
            raise Refusal("bad-table", cell.span, message, help)
    first = row.first
    names = [_normal(cell.text) for cell in row.cells.values()]
    if len(names) == len(keys) > 1 and names == [key.text for key in keys.values()]:
        reading.error("bad-table", first.span, "this row repeats the header", "Remove it.")
    elif len(row.cells) == 1 < len(keys) and (row.width == 1 or first.text.startswith("#")):
        help = "Remove it if it is a note. If it is a piece, give it a cell for each column."
        reading.error("bad-table", first.span, "this line is not a row of the table", help)
    elif is_last and _TOTAL.fullmatch(first.text):
        message = "this looks like a row of totals, but it would become a piece"
        reading.error("bad-table", first.span, message, "Remove it. If it is a piece, move it up.")
