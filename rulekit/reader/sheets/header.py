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


def find_header(sheet: Sheet, rows: list[Row]) -> int:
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
    if best is None:
        cells = rows[first].cells.values()
        cell = next((c for c in cells if number_in(c.text) is not None), rows[first].first)
        raise Refusal("bad-table", cell.span, "no row of this table names its columns", LAYOUT)
    return best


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
