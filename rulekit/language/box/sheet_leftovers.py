"""The columns and rows of sheets that no piece has, for when a rule asks for one of them."""

from dataclasses import replace

from rulekit.model.diagnostics import Report
from rulekit.model.source import Span
from rulekit.model.wording import did_you_mean
from rulekit.reader import Table
from rulekit.reader.sheets.columns import COPIES, columns_line, proposed_name, usual_name
from rulekit.reader.sheets.row_messages import BY_ROWS
from rulekit.reader.sheets.sheet import Column
from rulekit.reader.sheets.vocabulary import names_a_column

_MOST_SUGGESTED = 3


class Unread:
    def __init__(self) -> None:
        self._columns: list[Column] = []
        self._rows_like_headings: set[str] = set()

    def add(self, table: Table) -> None:
        self._columns += table.columns
        self._rows_like_headings.update(map(usual_name, filter(names_a_column, table.called)))

    def has_column(self, name: str) -> bool:
        return any(column.name == name for column in self._columns)

    def report_doubts(self, name: str, at: Span, report: Report) -> bool:
        """Whether a column of this name was left out for its cells, which are then reported."""
        doubts = [doubt for c in self._columns if c.name == name != COPIES for doubt in c.doubts]
        notes = ((at, "the column is needed here"),)
        report.extend(replace(doubt, notes=notes) for doubt in doubts)
        return bool(doubts)

    def help_for_unknown(self, word: str) -> str:
        """The line that would give rules a column which they may have meant by this word."""
        folded = usual_name(word)
        for column in self._columns:
            if column.name == word and not column.cells:
                return f"Its column is empty. If that is meant, add: holds: {{{word}: number}}"
            if column.name not in ("", word) and usual_name(column.heading) == folded:
                if column.name != COPIES:
                    return f'The column "{column.heading}" is called {column.name} in rules.'
                return _offer(column, word)
        if folded in self._rows_like_headings and not self.has_column(folded):
            return f"The sheet has a row of that name, but no column. {BY_ROWS}"
        unnamed = [c for c in self._columns if not c.name and c.cells and not c.settled]
        for column in unnamed:
            if any(cell.text == word for cell in column.cells):
                return _offer(column, proposed_name(column.heading))
        if not word.isidentifier():
            return ""
        likely = [column for column in unnamed if _resembles(folded, column)] or unnamed
        return "\n".join(_offer(column, word) for column in likely[:_MOST_SUGGESTED])

    def help_for_clash(self, word: str) -> str:
        clashing = (column for column in self._columns if column.name == word)
        lines = (columns_line(column, f"card_{word}") for column in clashing)
        return next((f"To give the table's column another name, add: {x}" for x in lines), "")


def _resembles(word: str, column: Column) -> bool:
    name = proposed_name(column.heading)
    return word in (name, *name.split("_")) or bool(did_you_mean(word, [name]))


def _offer(column: Column, name: str) -> str:
    return f'To read the column "{column.heading}" as {name}, add: {columns_line(column, name)}'
