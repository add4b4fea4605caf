"""What is said about a sheet's rows where they may have been misread, and the line to write."""

from collections.abc import Container, Iterable

from rulekit.model.diagnostics import Report
from rulekit.model.wording import listed
from rulekit.reader.budget import shown
from rulekit.reader.sheets import cells, vocabulary
from rulekit.reader.sheets.grid import cell_span
from rulekit.reader.sheets.looks import Looks
from rulekit.reader.sheets.rows import TOTAL
from rulekit.reader.sheets.sheet import WHOLE_ROW, Column, Grid, Row, Verdict
from rulekit.reader.yaml.emitter import yaml_text

MOST_REPORTED = 10
BY_ROWS = "Each piece needs a row, under headings such as Name and Cost."
_MARKS = {"hidden": ("hidden", "unhide it"), "struck": ("struck through", "remove the stroke")}


def rows_line(called: str, change: str) -> str:
    return f"rows: {{{yaml_text(called)}: {{{change}}}}}"


def _numbers(rows: Iterable[Row]) -> str:
    return listed(row.number for row in rows)


def report_doubtful_rows(verdicts: list[Verdict], report: Report) -> None:
    doubtful = [verdict for verdict in verdicts if verdict.certainty != "plain"]
    doubtful.sort(key=lambda verdict: verdict.certainty != "unreadable")
    for number, (row, called, what, certainty) in enumerate(doubtful[:MOST_REPORTED], 1):
        leaving = "If so," if certainty == "presumed" else "To leave it out,"
        help = (
            f"{leaving} delete it or add: {rows_line(called, 'count: 0')}\n"
            f"If it is a piece, add: {rows_line(called, '')}"
        )
        if number == MOST_REPORTED < len(doubtful):
            help += f"\nRows {_numbers(v.row for v in doubtful[number:])} are in doubt too."
        if certainty == "unreadable":
            message = f"row {row.number} could be a piece, or {what}"
            report.error("bad-table", row.first.span, message, help)
        else:
            told = "read as a piece, but it may be" if certainty == "likely" else "left out as"
            report.advise("unsure-row", row.first.span, f"row {row.number} is {told} {what}", help)


def advise_of_marked_rows(grid: Grid, rows: list[Row], looks: Looks, report: Report) -> None:
    for quirk, (state, undoing) in _MARKS.items():
        marked = [row for row in rows if grid.sheet.quirks.get((row.number, WHOLE_ROW)) == quirk]
        if marked:
            first, line = marked[0], rows_line(looks.called(marked[0]), "count: 0")
            message = f"row {first.number} is {state} in the workbook, but it is read as a piece"
            help = f"To leave it out, delete it or add: {line}\nTo keep it, {undoing}."
            help += f"\nThe same goes for rows {_numbers(marked[1:])}." * (len(marked) > 1)
            report.advise("unsure-row", first.first.span, message, help)


def advise_of_copies(
    copies: Column, rows: list[Row], blank: Container[str], looks: Looks, report: Report
) -> None:
    texts = [row.cells[copies.index].text if copies.index in row.cells else "" for row in rows]
    typed = list(zip(rows, texts, strict=True))
    empty = [row for row, text in typed if not text]
    # Only a sheet that writes 1 for a single copy may well mean none by an empty cell.
    if 3 * len(empty) > len(rows) or not any(cell.text == "1" for cell in copies.cells):
        empty = []
    sums = [row for row, text in typed if text not in blank and cells.is_arithmetic(text)]
    for found, reading in (
        (empty, "counts as 1"),
        ([row for row, text in typed if text and text in blank], "is blank, and so counts as 1"),
        (sums, "is worked out as arithmetic"),
    ):
        if not found:
            continue
        first, cell = found[0], found[0].cells.get(copies.index)
        span = cell.span if cell else cell_span(first.first.span, first.number, copies.index)
        if any(doubt.span == span for doubt in copies.doubts):
            continue
        state = f"holds {shown(cell.text)}" if cell else "is empty"
        message = f"the cell {span.cell} under {shown(copies.heading)} {state}, which {reading}"
        line = rows_line(looks.called(first), "count: 1")
        help = f"Write the number there, or 0 to leave the piece out. Or add: {line}"
        help += f"\nThe same goes for rows {_numbers(found[1:])}." * (len(found) > 1)
        report.advise("unsure-copies", span, message, help)


def advise_of_wrong_total(
    copies: Column, rows: list[Row], verdicts: list[Verdict], report: Report
) -> None:
    """A total that is not the number of pieces is out of date, or shows that rows were misread."""
    typed = [cells.copies_in(r.cells[copies.index].text) for r in rows if copies.index in r.cells]
    stated = [
        (number, verdict)
        for verdict in verdicts
        if (verdict.what, verdict.certainty) == (TOTAL, "plain")
        and (cell := verdict.row.cells.get(copies.index))
        and (number := cells.copies_in(cell.text))
    ]
    if not stated or None in typed:
        return
    summed = sum(number or 0 for number in typed)
    pieces = summed + len(rows) - len(typed)
    number, (row, called, _, _) = max(stated, key=lambda pair: (pair[0], pair[1].row.number))
    is_subtotal = rows[0].number < row.number < rows[-1].number
    may_be_partial = is_subtotal or not vocabulary.totals_everything(row.first.text)
    # A spreadsheet adds nothing for an empty cell, and may count the rows instead.
    agrees = {number, sum(each for each, _ in stated)} & {summed, pieces, len(rows)}
    if not agrees and not (may_be_partial and number < summed):
        message = f"row {row.number} gives a total of {number}, but the rows make {pieces} pieces"
        help = (
            "`rulekit show` lists the pieces, and the rows that were left out.\n"
            f"If the total is wrong, mend it or add: {rows_line(called, 'count: 0')}"
        )
        report.advise("unsure-row", row.cells[copies.index].span, message, help)


def advise_of_pieces_in_columns(looks: Looks, columns: list[Column], report: Report) -> None:
    """The headings run down the first column, and the header has the pieces' names."""
    names = [cell.text for cell in looks.header.cells.values()][1:]
    if not names or any(map(vocabulary.is_heading, names)) or any(c.settled for c in columns):
        return
    headings = sum(vocabulary.names_a_column(row.first.text) for row in looks.body)
    if headings > 1 and 2 * headings >= len(looks.body):
        message = "each row is read as a piece, but this sheet seems to have a column for each"
        help = f"{BY_ROWS} A spreadsheet can paste the cells transposed."
        report.advise("unsure-row", looks.header.first.span, message, help)
