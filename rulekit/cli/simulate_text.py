"""Writes a study's outline as plain text."""

import textwrap
from collections.abc import Iterator

from rich.cells import cell_len

from rulekit.analysis.study.outline import Outline

_WIDTH = 100
_WIDEST_LABELS = 40


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(text, _WIDTH, initial_indent=indent, subsequent_indent=" " * len(indent))


def _lines(outline: Outline) -> Iterator[str]:
    yield outline.title
    yield outline.setting
    yield from (f"  {tag}: {label}" for tag, label in outline.sides)
    yield f"\n{outline.heading}"
    yield from (_wrapped(sentence, "  - ") for sentence in outline.sentences)
    rows = [row for section in outline.sections for row in section.rows]
    labels = [f"  {row.label}" for row in rows] + [section.title for section in outline.sections]
    first = min(_WIDEST_LABELS, max(map(cell_len, labels)))
    widest = max(map(len, [*outline.columns, *(text for row in rows for text, _ in row.cells)]))

    def line(label: str, cells: list[tuple[str, bool]]) -> str:
        figures = "".join(f"  {text + ' *' * real:{widest + 2}}" for text, real in cells)
        return f"{label}{' ' * (first - cell_len(label))}{figures}".rstrip()

    for section in outline.sections:
        yield "\n" + line(section.title, [(column, False) for column in outline.columns])
        yield from (line(f"  {row.label}", row.cells) for row in section.rows)
        if section.note:
            yield _wrapped(f"({section.note})", "  ")
    yield ""
    yield from map(_wrapped, outline.footnotes)


def as_text(outline: Outline) -> str:
    return "\n".join(_lines(outline))
