"""Looks at a sheet that no game describes yet, and proposes what a game should say of it."""

import os
import re
from collections import Counter, abc
from dataclasses import dataclass, field
from pathlib import Path

from rulekit.model.diagnostics import Report, RuleError, UsageError
from rulekit.model.source import Source, Span
from rulekit.model.wording import listed, printable
from rulekit.reader.budget import Reading, Refusal
from rulekit.reader.disk import Disk
from rulekit.reader.files import open_grid
from rulekit.reader.mentions import Mentions
from rulekit.reader.nodes import Entry, Mapping, Node, Scalar, Sequence
from rulekit.reader.origin import Layer
from rulekit.reader.sheets import cells, vocabulary
from rulekit.reader.sheets.columns import COPIES, proposed_name
from rulekit.reader.sheets.rows import FIGURE, LEGEND, TOTAL
from rulekit.reader.sheets.sheet import Column, Grid, Table, is_workbook, split_sheet
from rulekit.reader.sheets.table import read_table

_NOWHERE = Span(Source(""))
_LONGEST_WORD = 3


@dataclass
class Proposal:
    """The keys for a type of piece. `columns` maps headings to names, or to none.

    `remarks` says by heading what a column was taken for.
    """

    grid: Grid
    passed_over: list[str]
    columns: dict[str, str] = field(default_factory=dict)
    holds: dict[str, str] = field(default_factory=dict)
    blank: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    remarks: dict[str, str] = field(default_factory=dict)
    row_remarks: dict[int, str] = field(default_factory=dict)
    numbers: list[str] = field(default_factory=list)

    def read(self) -> Table:
        rows = {called: _mapping({COPIES: str(count)}) for called, count in self.rows.items()}
        blank = Sequence(tuple(Scalar(text, _NOWHERE) for text in self.blank), _NOWHERE)
        spec = _mapping({"columns": _mapping(self.columns), "rows": _mapping(rows), "blank": blank})
        return read_table(self.grid, spec, Mentions([]), Report())


def _mapping(entries: abc.Mapping[str, str | Node]) -> Mapping:
    nodes = {k: Scalar(v, _NOWHERE) if isinstance(v, str) else v for k, v in entries.items()}
    return Mapping(_NOWHERE, {k: Entry(Scalar(k, _NOWHERE), v) for k, v in nodes.items()})


def survey(written: str, taken: abc.Iterable[str]) -> Proposal:
    """`taken` are the names that the game needs for itself. Raises RuleError or UsageError."""
    try:
        proposal = _best_sheet(written)
        table = proposal.read()
        _settle_roles(proposal, table)
        _settle_rows(proposal, proposal.read())
        _settle_columns(proposal, proposal.read(), set(taken))
    except Refusal as refusal:
        raise RuleError([refusal.diagnostic]) from None
    return proposal


def _best_sheet(written: str) -> Proposal:
    """Of a workbook's several sheets, the one that is most like a list of cards."""
    file, title = split_sheet(written)
    if not os.path.isfile(file):  # noqa: PTH113  Unlike `Path.is_file`, it takes any name.
        raise UsageError(printable(f'there is no file called "{file}"'))
    path, at = Path(os.path.realpath(file)), Span(Source(file))

    def opened(title: str | None) -> Grid:
        name, reading = path.name + ("" if title is None else f"#{title}"), Reading(Report())
        disk = Disk(path, dict, (), reading)
        return open_grid(Layer(at.source, path), Scalar(name, at), disk, reading)

    titles: list[str] = []
    if title is None and is_workbook(file):
        from rulekit.reader.sheets.workbook import sheet_titles  # Loads openpyxl, which is slow.

        titles = sheet_titles(path, at, Reading(Report()))
    if len(titles) < 2:
        return Proposal(opened(title), [])
    grids = {each: opened(each.strip()) for each in titles}
    best = max(titles, key=lambda each: _likeness(each, grids[each]))
    return Proposal(grids[best], [each for each in titles if each != best and grids[each].rows])


def _likeness(title: str, grid: Grid) -> tuple[int, int]:
    try:
        table = Proposal(grid, []).read()
    except Refusal:
        return -1, 0
    signs = sum(vocabulary.is_heading(column.heading) for column in table.columns)
    signs += 2 * any(column.name == COPIES for column in table.columns)
    signs += vocabulary.title_rank(title)
    return signs, len(table.items)


def _settle_roles(proposal: Proposal, table: Table) -> None:
    copies = next((column for column in table.columns if column.name == COPIES), None)
    guesses = [column for column in table.columns if column.may_be_copies]
    guesses.sort(key=lambda column: not vocabulary.means_copies(column.heading))
    if column := copies or next(iter(guesses), None):
        proposal.columns[column.heading] = COPIES
        doubt = "" if copies else " (a guess: if it is something else, change it under `columns`)"
        proposal.remarks[column.heading] = f"the number of copies{doubt}"
    if table.naming:
        proposal.columns[table.naming.heading] = "name"
        proposal.remarks[table.naming.heading] = "name, which players read and type"


def _settle_rows(proposal: Proposal, table: Table) -> None:
    """A doubtful row is a piece if it is full, gives its copies, or the sheet gives none at all."""
    usual = {c.index for c in table.columns if 2 * len(c.cells) > len(table.items)}
    copies = next((column.index for column in table.columns if column.name == COPIES), None)
    for row, called, what, certainty in table.verdicts:
        told = f'"{row.first.text[:40]}" is {what}'
        if certainty != "plain":
            is_plausible = what not in (TOTAL, FIGURE) and not row.after_gap
            is_plausible = is_plausible and (copies is None or copies in row.cells)
            is_full = usual <= row.cells.keys()
            is_piece = certainty == "likely" and what != LEGEND and (is_full or is_plausible)
            typed = cells.copies_in(row.cells[copies].text) if copies in row.cells else None
            proposal.rows[called] = (1 if typed is None else typed) if is_piece else 0
            told = f'"{row.first.text[:40]}" may be {what} (a guess: change it under `rows`)'
        kept = proposal.rows.get(called, 0) and certainty != "plain"
        proposal.row_remarks[row.number] = f"{'kept, though' if kept else 'left out:'} {told}"


def _settle_columns(proposal: Proposal, table: Table, taken: set[str]) -> None:
    taken |= {"name", "label", COPIES}
    for column in table.columns:
        heading, texts = column.heading, [cell.text for cell in column.cells]
        if heading in proposal.remarks or not texts:
            continue
        name = base = proposed_name(heading) if not column.name else column.name
        for number in range(2, len(taken) + 3):
            name = name if name not in taken else f"{base}_{number}"
        if reason := _reason_to_leave_out(proposal, column):
            proposal.columns[heading], proposal.remarks[heading] = "none", f"left out: {reason}"
            continue
        taken.add(name)
        proposal.columns[heading] = name
        proposal.remarks[heading] = f"{name}, {_settle_type(proposal, name, texts)}"
    # Only now is each column read, under the name that it was given.
    for column in proposal.read().columns:
        if column.doubts and column.name not in ("name", COPIES):
            _leave_out(proposal, column)
    order = [column.heading for column in table.columns if column.heading in proposal.remarks]
    proposal.columns = {heading: proposal.columns[heading] for heading in order}
    proposal.remarks = {heading: proposal.remarks[heading] for heading in order}


def _leave_out(proposal: Proposal, column: Column) -> None:
    proposal.columns[column.heading] = "none"
    proposal.remarks[column.heading] = f"left out: {column.doubts[0].message}"
    proposal.holds.pop(column.name, None)
    proposal.numbers = [name for name in proposal.numbers if name != column.name]


def _reason_to_leave_out(proposal: Proposal, column: Column) -> str:
    quirks = proposal.grid.sheet.quirks
    dated = sum(quirk == "date" and at[1] == column.index for at, quirk in quirks.items())
    if 2 * max(dated, sum(cells.is_date(cell.text) for cell in column.cells)) > len(column.cells):
        return "dates"
    unheaded = column.heading.startswith("column ") and not column.name
    return "notes" if vocabulary.means_notes(column.heading) or unheaded else ""


def _list_kind(texts: list[str]) -> str:
    """Short items between commas, some of which come again."""
    lists = [re.split(" ?[,;] ?", text) for text in texts if not cells.means_nothing(text)]
    items = [item for found in lists for item in found]
    if len(items) == len(lists) or any(map(cells.is_doubtful_anywhere, texts)):
        return ""
    if all(re.fullmatch("-?(?:0|[1-9][0-9]{0,8})", item) for item in items):
        return "list of numbers"
    are_words = all(re.fullmatch(r"[\w'-]+(?: [\w'-]+)?", item) for item in items)
    times = Counter(items)
    repeated = any(times[item] > 1 for found in lists if found[1:] for item in found)
    return "list of words" if are_words and repeated else ""


def _settle_type(proposal: Proposal, name: str, texts: list[str]) -> str:
    words = [text for text in texts if cells.number_in(text) is None]
    strays = list(dict.fromkeys(text for text in words if not cells.means_nothing(text)))
    if len(words) < len(texts) and all(map(cells.is_stand_in, strays)):
        proposal.blank += [text for text in strays if text not in proposal.blank]
        proposal.numbers.append(name)
        return "a number" + f", with {listed(strays)} as none" * bool(strays)
    if all(map(cells.truth_in, texts)):
        return "yes or no"
    if kind := _list_kind(texts):
        proposal.holds[name] = kind
        return f"a {kind}"
    if name == "text" or any(text.count(" ") >= _LONGEST_WORD for text in texts):
        proposal.holds[name] = "text"
        return "text"
    return "a word"
