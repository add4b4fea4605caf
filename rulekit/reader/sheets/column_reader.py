"""Reads the cells of one column as values, or says what stands in the way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rulekit.model.diagnostics import Diagnostic
from rulekit.reader.budget import shown
from rulekit.reader.nodes import Node, Scalar
from rulekit.reader.sheets import cells
from rulekit.reader.sheets.cells import Doubt
from rulekit.reader.sheets.columns import COPIES
from rulekit.reader.sheets.long_cells import holds_lists, holds_rules, with_its_lines
from rulekit.reader.sheets.sheet import Cell, Column, Quirk
from rulekit.reader.yaml.emitter import yaml_text

_Reader = Callable[[Cell, str], Scalar | Doubt]
_DATE = Doubt(
    "is a date or a time, which the spreadsheet may have made of what was typed",
    "Set the cell's format to Text, and type its value again.",
    True,
)
_SHARED = Doubt("is merged over several rows", "Unmerge them, and write the value in each.")


@dataclass(frozen=True)
class ColumnReader:
    """`held` is what `holds` says of the column, and `options` are the game's."""

    column: Column
    is_naming: bool
    held: Node | None
    options: frozenset[str]

    def reader_for(self, sound: list[Cell]) -> _Reader:
        held = self.held.text if isinstance(self.held, Scalar) else ""
        if self.column.name == COPIES:
            return partial(cells.read_copies, options=self.options)
        if holds_rules(self.held) or holds_lists(self.held):
            return lambda cell, _: with_its_lines(cell)
        if held in ("number", "yes/no"):
            return cells.read_declared_number if held == "number" else cells.read_tick
        if self.held is not None:
            return lambda cell, _: cells.as_typed(cell)
        numbers = all(cells.number_in(cell.text) is not None for cell in sound)
        ticks = self.column.name not in ("name", "label") and len(sound) > 2
        ticks = ticks and all(cells.truth_in(cell.text) for cell in sound)
        if self.is_naming and not numbers and not ticks:
            return _read_name
        if cells.is_numeric(sound) or all(cells.is_doubtful_anywhere(c.text) for c in sound):
            return cells.read_number
        return partial(_read_word, as_typed=_words_beside_names(sound))

    def damage(self, text: str, quirk: Quirk | None) -> Doubt | None:
        if quirk == "date" and not (isinstance(self.held, Scalar) and self.held.text == "text"):
            return _DATE
        if quirk == "shared" and (self.is_naming or self.column.name == COPIES):
            return _SHARED
        return cells.damage(text, quirk)

    def diagnostic(self, cell: Cell, doubt: Doubt) -> Diagnostic:
        lines = [doubt.help]
        if doubt.a_matter_of_form and cells.number_in(cell.text) is None and doubt is not _DATE:
            lines.append(f"If it means none, add: blank: [{yaml_text(cell.text)}]")
        if doubt.a_matter_of_form and self.held is None:
            line = f"holds: {{{self.column.name}: text}}"
            lines.append(f"If no rule needs the column as numbers, add: {line}")
        message = f"the cell {cell.span.cell} under {shown(self.column.heading)} {doubt.cause}"
        return Diagnostic("bad-cell", message, cell.span, "\n".join(filter(None, lines)))


def _read_name(cell: Cell, _typed: str) -> Scalar:
    is_number = cells.number_in(cell.text) is not None and not cells.is_doubtful_anywhere(cell.text)
    return cells.spelt(cell, numeric=False) if is_number else cells.as_typed(cell)


def _read_word(cell: Cell, _typed: str, as_typed: set[str]) -> Scalar:
    if cell.text in as_typed or cells.is_doubtful_anywhere(cell.text):
        return cells.as_typed(cell)
    return cells.spelt(cell, numeric=False)


def _words_beside_names(sound: list[Cell]) -> set[str]:
    """Beside `Maybe`, `Yes` is a name. Beside `yes` or `TRUE` it is only another spelling."""
    spellings: dict[str | None, set[str]] = {}
    for cell in sound:
        spellings.setdefault(cells.truth_in(cell.text), set()).add(cell.text)
    if not spellings.pop(None, set()) - {"none"}:
        return set()
    alone = {text for texts in spellings.values() if len(texts) == 1 for text in texts}
    return {text for text in alone if text.lower() in ("yes", "no", "true", "false")}
