"""Writes a study's outline as plain text."""

import textwrap
from collections.abc import Iterable, Iterator

from rich.cells import cell_len

from rulekit.analysis.study.outline import Cell, Outline

_WIDTH = 100
_WIDEST_LABELS = 40


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=" " * len(indent))


def _tables(outline: Outline) -> Iterator[str]:
    rows = [row for section in outline.sections for row in section.rows]
    labels = [f"  {row.label}" for row in rows] + [section.title for section in outline.sections]
    first = min(_WIDEST_LABELS, max(map(cell_len, labels), default=0))
    columns = [column for section in outline.sections for column in section.columns]
    widest = max(
        map(len, [*columns, *(cell.text for row in rows for cell in row.cells)]), default=0
    )

    def line(label: str, cells: Iterable[Cell]) -> str:
        figures = "".join(f"  {text + ' *' * real:{widest + 2}}" for text, real in cells)
        return f"{label}{' ' * (first - cell_len(label))}{figures}".rstrip()

    for section in outline.sections:
        yield "\n" + line(section.title, map(Cell, section.columns))
        yield from (line(f"  {row.label}", row.cells) for row in section.rows)
        if section.note:
            yield _wrapped(f"({section.note})", "  ")
    yield ""
    yield from map(_wrapped, outline.footnotes)


def _lines(outline: Outline) -> list[str]:
    head = [outline.title, outline.setting, *(f"  {tag}: {label}" for tag, label in outline.sides)]
    told = [f"\n{outline.heading}", *(_wrapped(text, "  - ") for text in outline.sentences)]
    tables = list(_tables(outline))
    return head + (tables + told if outline.ends_in_sentences else told + tables)


def as_text(outline: Outline) -> str:
    return "\n".join(_lines(outline))
