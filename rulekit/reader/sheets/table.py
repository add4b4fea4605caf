"""Makes a table of a sheet, by what its type of piece says under `columns`, `blank` and `holds`."""

from dataclasses import replace

from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.reader.budget import Refusal, shown
from rulekit.reader.mentions import Mentions
from rulekit.reader.nodes import Entry, Mapping, Node, Scalar
from rulekit.reader.sheets import cells, row_messages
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
from rulekit.reader.sheets.header import LAYOUT, split_at_header
from rulekit.reader.sheets.looks import Looks
from rulekit.reader.sheets.row_messages import MOST_REPORTED, rows_line
from rulekit.reader.sheets.rows import Sieve
from rulekit.reader.sheets.rule_columns import RuleColumns
from rulekit.reader.sheets.sheet import Cell, Column, Grid, Row, Table, Verdict, is_workbook


def read_table(grid: Grid, spec: Mapping, mentions: Mentions, report: Report) -> Table:
    """Raises Refusal if there is no table to be made."""
    header, body = split_at_header(grid.sheet, grid.rows)
    columns = find_columns(header, body, spec, report)
    rules = RuleColumns(columns, spec.mapping("holds"))
    masked = rules.masked(body)
    copies, naming = find_copies(rules.others, masked, mentions), find_naming(rules.others, masked)
    counting = copies or next((column for column in columns if column.may_be_copies), None)
    looks, changed = Looks(header, masked, naming, counting), spec.mapping("rows")
    verdicts, dropped = list[Verdict](), set[int]()
    for verdict in rules.revised(Sieve(grid, looks, mentions.options).verdicts(), body, looks):
        if verdict.called not in changed.entries:
            is_named = mentions.names(verdict.called)
            verdicts.append(verdict._replace(certainty="likely") if is_named else verdict)
        elif (count := changed.mapping(verdict.called).scalar(COPIES)) and count.text == "0":
            dropped.add(verdict.row.number)
    left_out = {verdict.row.number for verdict in verdicts if verdict.certainty != "likely"}
    rows = [row for row in body if row.number not in left_out]
    row_messages.advise_of_pieces_in_columns(looks, columns, report)
    row_messages.report_doubtful_rows(verdicts, report)
    if not rows:
        raise Refusal("bad-table", header.first.span, "no row of this table is a piece", LAYOUT)
    if not is_workbook(grid.text):
        check_widths(header, rows, columns, report)

    mappings, called = tuple(Mapping(row.first.span) for row in rows), list(map(looks.called, rows))
    table = Table(mappings, grid.span, columns, naming, called, verdicts, {})
    # What `rows` confirms to be no piece stays only for `rows` to find, with none of its values.
    emptied = [row._replace(cells={}) if row.number in dropped else row for row in rows]
    Filler(grid, table, emptied, spec, mentions).fill()
    unsettled = [row for row, name in zip(rows, called, strict=True) if name not in changed.entries]
    row_messages.advise_of_marked_rows(grid, unsettled, looks, report)
    if copies:
        report.extend(copies.doubts[:MOST_REPORTED])
        doubted = {verdict.row.number for verdict in verdicts}
        sure = [row for row in unsettled if row.number not in doubted]
        row_messages.advise_of_copies(copies, sure, _blank_texts(spec), looks, report)
        if pieces := [row for row in rows if row.number not in dropped]:
            row_messages.advise_of_wrong_total(copies, pieces, verdicts, report)
    return table


def _blank_texts(spec: Mapping) -> set[str]:
    return {item.text for item in spec.items("blank") if isinstance(item, Scalar)}


class Filler:
    """Puts each column's values into the rows, unless a cell of it is in doubt."""

    def __init__(
        self, grid: Grid, table: Table, rows: list[Row], spec: Mapping, mentions: Mentions
    ) -> None:
        self._grid, self._table, self._rows = grid, table, rows
        self._spec, self._mentions = spec, mentions
        self._blank = _blank_texts(spec)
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
        if column.name == COPIES:
            line = rows_line(self._table.called[at], "count: 1")
            doubt = replace(
                doubt, help=f"{doubt.help}\nTo give the number in the rules, add: {line}"
            )
        if at in self._uncopied:
            self._table.latent.setdefault(at, []).append(doubt)
        elif len(column.doubts) < MOST_REPORTED:
            column.doubts.append(doubt)


def check_widths(header: Row, rows: list[Row], columns: list[Column], report: Report) -> None:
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
