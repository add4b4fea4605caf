"""Cells that hold a rule or a list. They keep their lines, and know where each character is."""

import re
from functools import cached_property, lru_cache

from rulekit.model.source import InnerSpan, Source, Span
from rulekit.reader.nodes import Mapping, Node, Scalar
from rulekit.reader.sheets.sheet import Cell
from rulekit.reader.yaml.locators import Lines

_NOTHING = re.compile("[-–—]+|none")


def holds_rules(held: Node | None) -> bool:
    """`held` is what `holds` says of an attribute."""
    return isinstance(held, Scalar) and held.text in ("step", "rule")


def holds_lists(held: Node | None) -> bool:
    return isinstance(held, Scalar) and held.text.startswith("list of ")


def long_attributes(game: Mapping) -> Mapping:
    """What any type of piece or board says to hold rules or lists, which goes for all of them."""
    found = Mapping(game.span)
    for piece in (*game.mapping("pieces"), *game.mapping("boards")):
        holds = piece.value.mapping("holds") if isinstance(piece.value, Mapping) else found
        for name, entry in list(holds.entries.items()):
            if holds_rules(entry.value) or holds_lists(entry.value):
                found.entries.setdefault(name, entry)
    return found


@lru_cache(maxsize=4)
def _lines(source: Source) -> Lines:
    return Lines(source)


class _Written:
    """A cell's text without the margin that all its lines share."""

    def __init__(self, cell: Cell) -> None:
        self._cell = cell
        lines = list(re.finditer(r"^([^\S\n]*+)\S(?:[^\n]*\S)?|^(?=[^\n]*\n)", cell.typed, re.M))
        filled = [at for at, line in enumerate(lines) if line[0]]
        margin = min(len(lines[at][1]) for at in filled)
        self._parts = [
            range(line.start() + margin * bool(line[0]), line.end())
            for line in lines[filled[0] : filled[-1] + 1]
        ]
        text = "\n".join(cell.typed[part.start : part.stop] for part in self._parts)
        self.text = text.replace("\u200b", "")

    @cached_property
    def _offsets(self) -> list[int]:
        """In the file, of each character and of the end. In quotes, a quote is written twice."""
        cell, in_file = self._cell, [self._cell.start]
        for letter in cell.typed:
            in_file.append(in_file[-1] + 1 + (cell.in_quotes and letter == '"'))
        kept = (at for part in self._parts for at in range(part.start, part.stop + 1))
        return [in_file[at] for at in kept if cell.typed[at : at + 1] != "\u200b"] + in_file[-1:]

    def __call__(self, offset: int, length: int) -> Span:
        first, last = (max(0, min(at, len(self.text))) for at in (offset, offset + length))
        whole = self._cell.span
        span = _lines(whole.source).span(self._offsets[first], self._offsets[last])
        return InnerSpan(span.source, span.line, span.column, span.length, whole.cell)


def with_its_lines(cell: Cell) -> Scalar:
    if _NOTHING.fullmatch(cell.text):
        return Scalar("none", cell.span)
    written, whole = _Written(cell), cell.span
    span = InnerSpan(whole.source, whole.line, whole.column, whole.length, whole.cell)
    return Scalar(written.text, span, quoted=True, locate=written)
