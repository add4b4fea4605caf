"""Makes a table of a sheet, by what its type of piece says under `columns`, `blank` and `holds`."""

from collections.abc import Iterable

from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.wording import listed
from rulekit.reader.budget import Refusal, shown
from rulekit.reader.mentions import Mentions
from rulekit.reader.nodes import Entry, Mapping, Node, Scalar
from rulekit.reader.sheets import cells
from rulekit.reader.sheets.column_reader import ColumnReader
from rulekit.reader.sheets.columns import (
    COPIES,
    find_columns,
    find_copies,
    find_naming,
    is_headed_as_names,
    usual_name,
)
from rulekit.reader.sheets.grid import cell_span
from rulekit.reader.sheets.header import LAYOUT, find_header
from rulekit.reader.sheets.rows import Sieve
from rulekit.reader.sheets.sheet import (
    WHOLE_ROW,
    Cell,
    Column,
    Grid,
    Row,
    Table,
    Verdict,
    is_workbook,
)
from rulekit.reader.yaml.emitter import yaml_text

_MOST_REPORTED = 10


def _rows_line(called: str, change: str) -> str:
    return f"rows: {{{yaml_text(called)}: {{{change}}}}}"


def read_table(grid: Grid, spec: Mapping, mentions: Mentions, report: Report) -> Table:
    """Raises Refusal if there is no table to be made."""
    header, *body = grid.rows[find_header(grid.sheet, grid.rows) :]
    columns = find_columns(header, body, spec, report)
    copies, naming = find_copies(columns, body, mentions), find_naming(columns, body)
    counting = copies or next((column for column in columns if column.may_be_copies), None)
    sieve, changed = Sieve(grid, header, body, naming, counting), spec.mapping("rows")
    verdicts, dropped = list[Verdict](), set[int]()
    for verdict in sieve.verdicts():
        if verdict.called not in changed.entries:
            is_named = mentions.names(verdict.called)
            verdicts.append(verdict._replace(certainty="likely") if is_named else verdict)
        elif (count := changed.mapping(verdict.called).scalar(COPIES)) and count.text == "0":
            dropped.add(verdict.row.number)
    left_out = {verdict.row.number for verdict in verdicts if verdict.certainty != "likely"}
    rows = [row for row in body if row.number not in left_out]
    _report_rows([verdict for verdict in verdicts if verdict.certainty != "plain"], report)
    if not rows:
        raise Refusal("bad-table", header.first.span, "no row of this table is a piece", LAYOUT)
    if not is_workbook(grid.text):
        _check_widths(header, rows, columns, report)

    mappings, called = tuple(Mapping(row.first.span) for row in rows), list(map(sieve.called, rows))
    table = Table(mappings, grid.span, columns, naming, called, verdicts, {})
    # What `rows` confirms to be no piece stays only for `rows` to find, with none of its values.
    emptied = [row._replace(cells={}) if row.number in dropped else row for row in rows]
    _Filler(grid, table, emptied, spec, mentions).fill()
    unsettled = [row for row, name in zip(rows, called, strict=True) if name not in changed.entries]
    _advise_of_hidden_rows(grid, unsettled, sieve, report)
    if copies:
        report.extend(copies.doubts[:_MOST_REPORTED])
        doubted = {verdict.row.number for verdict in verdicts}
        _advise_of_missing_copies(copies, [r for r in unsettled if r.number not in doubted], report)
    return table


class _Filler:
    """Puts each column's values into the rows, unless a cell of it is in doubt."""

    def __init__(
        self, grid: Grid, table: Table, rows: list[Row], spec: Mapping, mentions: Mentions
    ) -> None:
        self._grid, self._table, self._rows = grid, table, rows
        self._spec, self._mentions = spec, mentions
        self._blank = {item.text for item in spec.items("blank") if isinstance(item, Scalar)}
        self._changes = [spec.mapping("rows").mapping(name) for name in table.called]
        self._cells: dict[int, dict[int, Cell]] = {column.index: {} for column in table.columns}
        for at, row in enumerate(rows):
            for index, cell in row.cells.items():
                self._cells[index][at] = cell
        positions = {row.number: at for at, row in enumerate(rows)}
        for (number, index), quirk in grid.sheet.quirks.items():
            found = positions.get(number)
            if (
                quirk == "merged"
                and found is not None
                and rows[found].cells
                and index in self._cells
            ):
                span = cell_span(rows[found].first.span, number, index)
                self._cells[index].setdefault(found, Cell("", span))
        self._uncopied: set[int] = set()

    def fill(self) -> None:
        columns = self._table.columns
        values = {column: self._values(column) for column in columns if column.name == COPIES}
        own = next(iter(values.values()), {})
        for at, change in enumerate(self._changes):
            if (copies := change.scalar(COPIES) or own.get(at)) and copies.text == "0":
                self._uncopied.add(at)
        for column in columns:
            column.cells = [
                c for at, c in self._cells[column.index].items() if at not in self._uncopied
            ]
            if column.name and column not in values:
                values[column] = self._values(column)
            key = Scalar(column.name, column.span)
            for at, value in values[column].items() if column.name and not column.doubts else ():
                row = self._table.items[at]
                assert isinstance(row, Mapping)
                row.entries[column.name] = Entry(key, value)

    def _values(self, column: Column) -> dict[int, Scalar]:
        held: Node | None = self._spec.mapping("holds").get(column.name)
        is_naming = column is self._table.naming and is_headed_as_names(column)
        how = ColumnReader(column, is_naming, held, self._mentions.options)
        ticks = isinstance(held, Scalar) and held.text == "yes/no"
        values: dict[int, Scalar] = {}
        sound: dict[int, Cell] = {}
        for at, cell in self._cells[column.index].items():
            quirk = self._grid.sheet.quirks.get((self._rows[at].number, column.index))
            if cell.text in self._blank and not (is_naming or ticks):
                values |= {} if column.name == COPIES else {at: Scalar("none", cell.span)}
            elif doubt := how.damage(cell.text, quirk):
                self._doubt(column, at, how.diagnostic(cell, doubt))
            else:
                sound[at] = cell
        counting = [cell for at, cell in sound.items() if self._counts(column, at, cell)]
        read = how.reader_for(counting or list(sound.values()))
        for at, cell in sound.items():
            value = read(cell, shown(cell.text))
            if isinstance(value, Scalar):
                values[at] = value
            else:
                self._doubt(column, at, how.diagnostic(cell, value))
        return values

    def _is_changed(self, column: Column, at: int) -> bool:
        keys = self._changes[at].entries
        names = (column.name, usual_name(column.heading))
        return bool(keys) and any(usual_name(key) in names for key in keys)

    def _counts(self, column: Column, at: int, cell: Cell) -> bool:
        """A stand-in for a number says nothing of its column if it is on no piece."""
        unused = at in self._uncopied or self._is_changed(column, at)
        return not (unused and cells.is_placeholder(cell.text)) or (
            cells.number_in(cell.text) is not None or self._mentions.names(cell.text)
        )

    def _doubt(self, column: Column, at: int, doubt: Diagnostic) -> None:
        if self._is_changed(column, at):
            return
        if at in self._uncopied:
            self._table.latent.setdefault(at, []).append(doubt)
        elif len(column.doubts) < _MOST_REPORTED:
            column.doubts.append(doubt)


def _report_rows(verdicts: list[Verdict], report: Report) -> None:
    verdicts = sorted(verdicts, key=lambda verdict: verdict.certainty == "likely")
    for number, (row, called, what, certainty) in enumerate(verdicts[:_MOST_REPORTED], 1):
        help = (
            f"To leave it out, delete it or add: {_rows_line(called, 'count: 0')}\n"
            f"If it is a piece, add: {_rows_line(called, '')}"
        )
        if number == _MOST_REPORTED < len(verdicts):
            help += f"\nRows {_numbers(v.row for v in verdicts[number:])} are in doubt too."
        if certainty == "likely":
            message = f"row {row.number} is read as a piece, but it may be {what}"
            report.advise("unsure-row", row.first.span, message, help)
        else:
            message = f"row {row.number} could be a piece, or {what}"
            report.error("bad-table", row.first.span, message, help)


def _numbers(rows: Iterable[Row]) -> str:
    return listed(row.number for row in rows)


def _check_widths(header: Row, rows: list[Row], columns: list[Column], report: Report) -> None:
    """In typed text, a separator too many or too few shifts the cells after it."""
    last = max(header.cells)
    ends = [cells.number_in(row.cells[last].text) for row in rows if last in row.cells]
    ends_in_numbers = 2 * sum(number is not None for number in ends) > len(rows)
    settled = {column.index for column in columns if column.settled}
    for row in rows:
        beyond = [c for i, c in row.cells.items() if i >= header.width and i not in settled]
        in_place = last in row.cells and cells.number_in(row.cells[last].text) is not None
        if beyond and not (
            ends_in_numbers and in_place and cells.number_in(beyond[0].text) is None
        ):
            message = f"{shown(beyond[0].text)} stands beyond the last heading"
            help = (
                f"Line {header.first.span.line} is read as the header. Name the column there, or "
                "put quotes around a cell that has the separator in it."
            )
            raise Refusal("bad-table", beyond[0].span, message, help)
    last = max((column.index for column in columns if column.name), default=0)
    if short := next((row for row in rows if 1 < row.width <= last), None):
        message = "this row has fewer cells than the header, so its last ones count as empty"
        help = "If one is missing from the middle, the rest are in the wrong columns."
        report.warn("bad-table", short.first.span, message, help)


def _advise_of_hidden_rows(grid: Grid, rows: list[Row], sieve: Sieve, report: Report) -> None:
    if hidden := [row for row in rows if (row.number, WHOLE_ROW) in grid.sheet.quirks]:
        first, called = hidden[0], sieve.called(hidden[0])
        message = f"row {first.number} is hidden in the workbook, but it is read as a piece"
        help = f"To leave it out, delete it or add: {_rows_line(called, 'count: 0')}"
        help += "\nTo keep it, unhide it."
        help += f"\nSo are the hidden rows {_numbers(hidden[1:])}." * (len(hidden) > 1)
        report.advise("unsure-row", first.first.span, message, help)


def _advise_of_missing_copies(copies: Column, rows: list[Row], report: Report) -> None:
    """A sheet that writes 1 for a single copy may well mean none by an empty cell."""
    empty = [row for row in rows if copies.index not in row.cells]
    if empty and 3 * len(empty) <= len(rows) and any(cell.text == "1" for cell in copies.cells):
        span = cell_span(empty[0].first.span, empty[0].number, copies.index)
        message = f"the cell {span.cell} under {shown(copies.heading)} is empty, which counts as 1"
        help = "Write 1 there, or 0 to leave the piece out."
        help += f"\nThe same goes for rows {_numbers(empty[1:])}." * (len(empty) > 1)
        report.advise("unsure-copies", span, message, help)
