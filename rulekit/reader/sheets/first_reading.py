"""Reading 1, which old records keep: every row under the header is a piece, and nothing else.

Their sheets passed that reading's checks when the match began, so there are none here.
"""

from rulekit.reader.nodes import Entry, Mapping, Scalar, Sequence
from rulekit.reader.sheets.cells import is_numeric, spelt
from rulekit.reader.sheets.columns import usual_name
from rulekit.reader.sheets.sheet import Grid, Row


def read_as_at_first(grid: Grid) -> Sequence:
    rows = grid.rows[_titles(grid.rows) :]
    mappings = [Mapping(row.first.span) for row in rows[1:]]
    columns: dict[int, list[int]] = {}
    for at, row in enumerate(rows[1:]):
        for column in row.cells:
            columns.setdefault(column, []).append(at)
    for column, heading in rows[0].cells.items() if rows else ():
        key = Scalar(usual_name(heading.text), heading.span)
        cells = {at: rows[at + 1].cells[column] for at in columns.get(column, ())}
        numeric = is_numeric(list(cells.values()))
        for at, cell in cells.items():
            mappings[at].entries[key.text] = Entry(key, spelt(cell, numeric))
    return Sequence(tuple(mappings), grid.span)


def _titles(rows: list[Row]) -> int:
    """How many rows stand above the header."""
    widest = max((len(row.cells) for row in rows), default=0)
    start = 0
    for index, row in enumerate(rows[:-1]):
        below = rows[index + 1]
        is_names = all(usual_name(cell.text).isidentifier() for cell in row.cells.values())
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
