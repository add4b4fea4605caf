"""Keeps the cells that hold rules from swaying what a sheet's rows and columns are taken for."""

from rulekit.reader.nodes import Mapping
from rulekit.reader.sheets import vocabulary
from rulekit.reader.sheets.long_cells import holds_rules
from rulekit.reader.sheets.looks import Looks
from rulekit.reader.sheets.rows import TOTAL
from rulekit.reader.sheets.sheet import Column, Row, Verdict

_MASK = "what it does"


class RuleColumns:
    def __init__(self, columns: list[Column], holds: Mapping) -> None:
        for column in columns:
            name, bracket, _ = column.heading.lower().partition("(")
            is_free = not column.settled and all(c.name != name.strip() for c in columns)
            if bracket and is_free and holds_rules(holds.get(name.strip())):
                column.name = name.strip()
        self._headings = {c.index: c.heading for c in columns if holds_rules(holds.get(c.name))}
        self.others = [c for c in columns if c.index not in self._headings] or columns

    def _rules_in(self, row: Row) -> list[int]:
        """A heading that comes again is no rule, nor is a word such as `text` under it."""
        return [
            index
            for index, heading in self._headings.items()
            if (cell := row.cells.get(index))
            and cell.text.casefold() != heading.casefold()
            and any(map(str.isalnum, cell.text))
            and not (cell.text.isalpha() and vocabulary.names_a_type(cell.text))
        ]

    def masked(self, body: list[Row]) -> list[Row]:
        """With the same plain words for each rule, which could look like a number or a note."""
        return [
            row._replace(cells=row.cells | {i: row.cells[i]._replace(text=_MASK) for i in rules})
            if (rules := self._rules_in(row))
            else row
            for row in body
        ]

    def revised(self, verdicts: list[Verdict], body: list[Row], looks: Looks) -> list[Verdict]:
        """A row with a rule is a piece. Without a name, it is in doubt, or may be a total."""
        rows = {row.number: row for row in body}
        kept = []
        for verdict in verdicts:
            row = rows[verdict.row.number]
            verdict = verdict._replace(row=row, called=looks.called(row))
            if not self._rules_in(row):
                kept.append(verdict)
            elif looks.naming is not None and looks.naming not in row.cells:
                is_total = verdict.what == TOTAL and len(row.cells) > 1
                kept.append(verdict if is_total else verdict._replace(certainty="likely"))
        return kept
