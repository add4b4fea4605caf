"""Finds the row that names a sheet's columns, under whatever titles stand above it."""

from collections import Counter

from rulekit.model.source import Span
from rulekit.reader.budget import Refusal
from rulekit.reader.sheets.cells import number_in
from rulekit.reader.sheets.sheet import Row, Sheet
from rulekit.reader.sheets.vocabulary import is_heading, naming_rank

LAYOUT = "The first row names the columns. Titles may stand above it."
_MOST_TITLES = 40
_SAMPLED_ROWS = 200


def split_at_header(sheet: Sheet, rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header and the rows under it. A header of two rows is made into one."""
    at = _find_header(sheet, rows)
    at += _completes_header(rows, at + 1)
    header, body = rows[at], rows[at + 1 :]
    if at and not header.after_gap:
        header = _with_headings_from(rows[at - 1], header, body)
    return header, body


def _completes_header(rows: list[Row], at: int) -> bool:
    """Whether a row names the columns of a group, as `Cost` and `Power` do under `Stats`."""
    row, above = rows[at], rows[at - 1]
    is_inset = min(above.cells) not in row.cells and not row.after_gap
    fills_gaps = len(row.cells) > 1 and bool(row.cells.keys() - above.cells.keys())
    is_wording = all(number_in(cell.text) is None for cell in row.cells.values())
    return is_inset and fills_gaps and is_wording and _over_numbers(rows, at)[0] > 0


def _with_headings_from(above: Row, header: Row, body: list[Row]) -> Row:
    """A column with no heading takes the one above it, unless that row is only a title."""
    filled = {column for row in body for column in row.cells} - header.cells.keys()
    taken = {
        column: cell
        for column, cell in above.cells.items()
        if column in filled and number_in(cell.text) is None
    }
    is_title = len(above.cells) == 1 and naming_rank(above.first.text) < 2
    if not taken or is_title:
        return header
    cells = dict(sorted((header.cells | taken).items()))
    return header._replace(cells=cells, width=max(header.width, above.width))


def _find_header(sheet: Sheet, rows: list[Row]) -> int:
    """Its position among the rows."""
    if not rows:
        raise Refusal("bad-table", Span(sheet), "this table is empty", LAYOUT)
    crowded = [row for row in rows[:_SAMPLED_ROWS] if len(row.cells) > 1]
    found = _widest_wording(rows, crowded) if crowded else _only_heading(rows)
    if found == len(rows) - 1:
        message = "this table has no rows under its header"
        raise Refusal("bad-table", rows[found].first.span, message, LAYOUT)
    return found


def _known(row: Row) -> int:
    return sum(is_heading(cell.text) for cell in row.cells.values())


def _over_numbers(rows: list[Row], at: int) -> tuple[int, int]:
    """How many words and how many numbers of a row stand over a number in each of the next."""
    below = [row for row in rows[at + 1 : at + 8] if len(row.cells) > 1][:3]
    words = numbers = 0
    for column, cell in rows[at].cells.items():
        texts = [row.cells[column].text for row in below if column in row.cells]
        if texts and all(number_in(text) is not None for text in texts):
            numbers += number_in(cell.text) is not None
            words += len(cell.text) > 1 and number_in(cell.text) is None
    return words, numbers


def _widest_wording(rows: list[Row], crowded: list[Row]) -> int:
    filled = Counter(column for row in crowded for column in row.cells)
    usual = {column for column, times in filled.items() if 2 * times >= max(filled.values())}
    best: int | None = None
    for at, row in enumerate(rows[:_MOST_TITLES]):
        if len(row.cells) < 2 or 2 * len(usual & row.cells.keys()) < len(usual):
            continue
        words, numbers = _over_numbers(rows, at)
        if numbers and not words and not (best is None and _known(row)):
            break  # The pieces have begun.
        if best is None or _outdoes(row, rows[best], words, usual):
            best = at
    first = rows.index(crowded[0]) if best is None else best
    if best is None or not _known(rows[best]):
        # One column of names, with a remark beside some of them.
        named = (at for at in range(first) if len(rows[at].cells) == 1)
        only = next((at for at in named if naming_rank(rows[at].first.text) == 3), None)
        best = best if only is None or 2 * len(crowded) > len(rows) else only
        if only is None and _is_stray_separator(rows, first):
            best = _only_heading(rows)
    if best is None:
        cells = rows[first].cells.values()
        cell = next((c for c in cells if number_in(c.text) is not None), rows[first].first)
        raise Refusal("bad-table", cell.span, "no row of this table names its columns", LAYOUT)
    return best


def _is_stray_separator(rows: list[Row], at: int) -> bool:
    """Whether the first row of several cells is only a line with a comma, among lines without."""
    around = rows[:at], rows[at + 1 : _SAMPLED_ROWS]
    unsplit = all(2 * sum(row.width == 1 for row in part) >= len(part) for part in around)
    names = (cell.text.replace(" ", "_") for cell in rows[at].cells.values())
    return at > 0 and unsplit and not all(name.isidentifier() for name in names)


def _outdoes(row: Row, above: Row, words_over_numbers: int, usual: set[int]) -> bool:
    """Whether the row above is only a title of several cells, or names groups of columns."""
    known, known_above = _known(row), _known(above)
    if any(number_in(cell.text) is not None for cell in row.cells.values()) and known < 2:
        return False
    if usual & (row.cells.keys() - above.cells.keys()):
        wordy = words_over_numbers or known > known_above
        return known >= known_above and bool(wordy or (row.after_gap and not known_above))
    if row.after_gap and not known_above and words_over_numbers:
        return True
    return not known_above and known + bool(words_over_numbers) >= 2


def _only_heading(rows: list[Row]) -> int:
    """In a table of one column, a title is told by its wording or by the gap under it."""
    for at, row in enumerate(rows[: min(_MOST_TITLES, len(rows) - 2)]):
        if naming_rank(row.first.text) == 3:
            return at
    found = 0
    for at, row in enumerate(rows[: min(_MOST_TITLES, len(rows) - 1)]):
        if row.first.text.replace(" ", "_").isidentifier():
            break
        found = at + 1 if rows[at + 1].after_gap else found
    header, *body = rows[found : found + 3]
    if len(body) > 1 and body[0].after_gap and not body[1].after_gap:
        message = "this could be a title, or the name of the only column"
        help = "If it is a title, remove it. If it is the name, remove the empty row under it."
        raise Refusal("bad-table", header.first.span, message, help)
    return found
