"""Settles what each column of a sheet is: an attribute, the copies, the names, or nothing."""

from collections import Counter
from collections.abc import Container
from itertools import pairwise

from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.layout import RESERVED_FOR_PIECES
from rulekit.model.wording import choices_help
from rulekit.reader.budget import shown
from rulekit.reader.nodes import Mapping, Scalar
from rulekit.reader.sheets import vocabulary
from rulekit.reader.sheets.cells import copies_in, number_in, truth_in
from rulekit.reader.sheets.grid import cell_span
from rulekit.reader.sheets.sheet import Column, Row, column_letters
from rulekit.reader.yaml.emitter import yaml_text

COPIES = "count"
_LONGEST_NAME = 40


def usual_name(heading: str) -> str:
    """`Hit Points` is `hit_points`."""
    return "_".join(heading.lower().split())


def is_usable(name: str) -> bool:
    return name.isidentifier() and name not in RESERVED_FOR_PIECES


def proposed_name(heading: str) -> str:
    """A name for a column whose heading cannot be one."""
    words = "".join(c if f"a{c}".isidentifier() else " " for c in heading.lower()).split()
    name = "_".join(words[:4]) or "extra"
    name = {"type": "kind", "no": "number"}.get(name, name)
    return name if is_usable(name) else f"card_{name}"


def columns_line(column: Column, name: str) -> str:
    return f"columns: {{{yaml_text(column.heading)}: {name}}}"


def find_columns(header: Row, body: list[Row], spec: Mapping, report: Report) -> list[Column]:
    """One with no heading, or with another's, goes by its letter. So may any other."""
    filled = Counter(index for row in body for index in row.cells)
    columns: list[Column] = []
    by_heading: dict[str, Column] = {}
    twins: list[tuple[Column, Column]] = []
    for index in sorted({*header.cells, *filled}):
        lettered, cell = f"column {column_letters(index)}", header.cells.get(index)
        span = cell.span if cell else cell_span(header.first.span, header.number, index)
        columns.append(column := Column(index, lettered, span))
        if cell and (first := by_heading.setdefault(usual_name(cell.text), column)) is not column:
            twins.append((first, column))
        elif cell:
            column.heading = cell.text
            column.name = usual_name(cell.text) if is_usable(usual_name(cell.text)) else ""
    for column in columns:
        by_heading.setdefault(usual_name(f"column {column_letters(column.index)}"), column)
    _rename(columns, by_heading, spec.mapping("columns"), report)
    twins = [(a, b) for a, b in twins if a.name and filled[b.index] and not b.settled]
    side_by_side = _second_table(twins, min(header.cells))
    for first, second in twins:
        message = f"two columns are headed {shown(first.heading)}"
        help = f"Rename one of them, or add: {columns_line(second, f'other_{first.name}')}"
        first.doubts.append(side_by_side or Diagnostic("bad-table", message, second.span, help))
    return columns


def _second_table(twins: list[tuple[Column, Column]], leftmost: int) -> Diagnostic | None:
    """Several headings come again, beginning with the first."""
    if len({first for first, _ in twins}) < 2 or twins[0][0].index != leftmost:
        return None
    unread = ", ".join(f"{second.heading}: none" for _, second in twins)
    help = (
        "Move the second under the first, or to a sheet of its own.\n"
        f"To read only the first, add: columns: {{{unread}}}"
    )
    return Diagnostic(
        "bad-table", "these look like two tables side by side", twins[0][1].span, help
    )


def _rename(
    columns: list[Column], by_heading: dict[str, Column], renames: Mapping, report: Report
) -> None:
    taken: dict[str, Column] = {}
    for entry in renames:
        column, name = by_heading.get(usual_name(entry.key.text)), entry.value
        if column is None:
            help = choices_help("column", entry.key.text, (other.heading for other in columns))
            message = f"the table has no column headed {shown(entry.key.text)}"
            report.error("unknown-column", entry.key.span, message, help)
        elif not isinstance(name, Scalar):
            column.name, column.settled = "", True
        elif name.text != "none" and not is_usable(name.text):
            code = "reserved-name" if name.text.isidentifier() else "bad-name"
            message = f"{shown(name.text)} cannot be the name of an attribute"
            report.error(code, name.span, message, f"Write {proposed_name(name.text)}.")
        elif name.text != "none" and taken.setdefault(name.text, column) is not column:
            message = f"the column {shown(taken[name.text].heading)} is called {name.text} already"
            report.error("duplicate-name", name.span, message, "Choose another name.")
        else:
            column.name, column.settled = name.text * (name.text != "none"), True
    for column in columns:
        if not column.settled and column.name in taken:
            column.name = ""


def find_copies(columns: list[Column], body: list[Row], read: Container[str]) -> Column | None:
    """Takes the one column that is headed as copies usually are, unless a rule reads it."""
    if found := next((column for column in columns if column.name == COPIES), None):
        return found
    possible = [
        column
        for column in columns
        if not column.settled
        and (vocabulary.means_copies(column.heading) or vocabulary.may_mean_copies(column.heading))
        and _could_count(column, body)
    ]
    usual = [column for column in possible if vocabulary.means_copies(column.heading)]
    if len(usual) == 1 and not (usual[0].name and usual[0].name in read):
        usual[0].name = COPIES
        return usual[0]
    for column in possible:
        column.may_be_copies = True
    return None


def _could_count(column: Column, body: list[Row]) -> bool:
    """Whole numbers for the most part, and under a vague heading not just a numbering."""
    texts = [row.cells[column.index].text for row in body if column.index in row.cells]
    counts = [count for text in texts if (count := copies_in(text)) is not None]
    if vocabulary.means_copies(column.heading):
        return bool(counts) and 2 * len(counts) >= len(texts)
    steps = Counter(later - earlier for earlier, later in pairwise(counts))
    numbering = len(counts) > 2 and 4 * steps[1] > 3 * (len(counts) - 1)
    return 2 * len(counts) > len(texts) and set(counts) != {1} and not numbering


def find_naming(columns: list[Column], body: list[Row]) -> Column | None:
    """The column that tells people which piece a row is, whether or not it is the label."""
    for name in ("name", "label"):
        if found := next((column for column in columns if column.name == name), None):
            return found
    headed = max(columns, key=lambda column: vocabulary.naming_rank(column.heading))
    rank = vocabulary.naming_rank(headed.heading)
    if rank == 3 or (rank and _looks_like_names(headed, body)):
        return headed
    unheaded = (column for column in columns[:3] if len(body) > 2)
    return next((column for column in unheaded if _looks_like_names(column, body)), None)


def is_headed_as_names(column: Column) -> bool:
    return column.name in ("name", "label") or vocabulary.naming_rank(column.heading) == 3


def _looks_like_names(column: Column, body: list[Row]) -> bool:
    texts = [row.cells[column.index].text for row in body if column.index in row.cells]
    names = {
        t for t in texts if len(t) <= _LONGEST_NAME and number_in(t) is None and not truth_in(t)
    }
    return len(names) > 1 and 10 * len(names) >= 9 * len(texts) and 3 * len(texts) >= 2 * len(body)
