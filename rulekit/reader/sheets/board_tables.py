"""Makes tables of the sheets that list a board's links and points. No row stands for copies."""

from rulekit.model.diagnostics import Report
from rulekit.model.wording import choices_help
from rulekit.reader.budget import Refusal, shown
from rulekit.reader.mentions import Mentions
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Scalar
from rulekit.reader.sheets.columns import columns_line, find_columns, find_naming, usual_name
from rulekit.reader.sheets.header import split_at_header
from rulekit.reader.sheets.sheet import Column, Grid, Row, Table, is_workbook
from rulekit.reader.sheets.table import Filler, check_widths

# The columns that each sheet must have, and those that are taken as typed.
_NEEDED = {"links": ("from", "to"), "points": ("name",)}
_AS_TYPED = {"links": ("from", "to"), "points": ("name", "x", "y")}
SHEETS_OF_A_BOARD = tuple(_NEEDED)


def read_board_tables(spec: Mapping, mentions: Mentions, report: Report) -> dict[str, Node]:
    """`columns`, `blank` and `holds` speak of both sheets at once."""
    tables: dict[str, Node] = {}
    headings: list[str] = []
    for key in SHEETS_OF_A_BOARD:
        if isinstance(grid := spec.get(key), Grid):
            try:
                tables[key] = table = _read(key, grid, spec, mentions, report)
                headings += [column.heading for column in table.columns]
            except Refusal as refusal:
                report.add(refusal.diagnostic)
                tables[key] = Invalid(grid.span)
    if tables and all(isinstance(table, Table) for table in tables.values()):
        for entry in spec.mapping("columns"):
            if usual_name(entry.key.text) not in map(usual_name, headings):
                message = f"no sheet of this board has a column headed {shown(entry.key.text)}"
                help = choices_help("column", entry.key.text, headings)
                report.error("unknown-column", entry.key.span, message, help)
    return tables


def _read(key: str, grid: Grid, spec: Mapping, mentions: Mentions, report: Report) -> Table:
    header, body = split_at_header(grid.sheet, grid.rows)
    of_columns = Report()
    columns = find_columns(header, body, spec, of_columns)
    report.extend(found for found in of_columns.diagnostics if found.code != "unknown-column")
    if key == "points" and all(column.name != "name" for column in columns):
        naming = find_naming(columns, body) or columns[0]
        if not naming.settled and naming.name not in ("x", "y"):
            naming.name = "name"
    needed = [_column(name, columns, header) for name in _NEEDED[key]]
    rows = [row for row in body if _is_entry(row, header, needed)]
    if not is_workbook(grid.text):
        check_widths(header, rows, columns, report)
    mappings = tuple(Mapping(row.first.span) for row in rows)
    table = Table(mappings, grid.span, columns, None, [""] * len(rows), [], {})
    holds = Mapping(spec.span, dict(spec.mapping("holds").entries))
    for name in _AS_TYPED[key]:
        holds.entries[name] = Entry(Scalar(name, grid.span), Scalar("word", grid.span))
    told = Mapping(spec.span, spec.entries | {"holds": Entry(Scalar("holds", grid.span), holds)})
    Filler(grid, table, rows, told, mentions).fill()
    if doubts := [doubt for c in columns if c.name in _AS_TYPED[key] for doubt in c.doubts]:
        raise Refusal(doubts[0].code, doubts[0].span, doubts[0].message, doubts[0].help)
    return table


def _column(name: str, columns: list[Column], header: Row) -> Column:
    if found := next((column for column in columns if column.name == name), None):
        return found
    free = next((c for c in columns if c.name not in ("from", "to")), columns[0])
    help = f"Head one so, or name it with a line such as: {columns_line(free, name)}"
    raise Refusal("bad-table", header.first.span, f'this table has no column "{name}"', help)


def _is_entry(row: Row, header: Row, needed: list[Column]) -> bool:
    """As against a remark beside the table, and the header again."""
    cells = [(row.cells.get(column.index), header.cells.get(column.index)) for column in needed]
    is_header = all(cell and heading and cell.text == heading.text for cell, heading in cells)
    return not is_header and (len(row.cells) > 1 or any(cell for cell, _ in cells))
