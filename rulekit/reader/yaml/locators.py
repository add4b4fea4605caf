"""Nodes that remember how they were written, and where each of their characters stands."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence as Listing
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from rulekit.model.source import Source, Span
from rulekit.reader.nodes import Null, Scalar, Sequence

Numbers = Listing[int]
_VISIBLE = re.compile(r"[^ \t\n]")
_CHARACTERS = {
    "'": re.compile(r"''|[^ \t\n]"),
    '"': re.compile(r"\\(?:x..|u....|U........|.)|[^ \t\n]", re.DOTALL),
}
_BLANK_ESCAPE = re.compile(r"\\(?:[nt \t\n]|[xuU]0*(?:20|9|[aA]))")


class Lines:
    """Converts between offsets in a source and its lines and columns."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.starts = [0, *accumulate(len(line) + 1 for line in source.text.split("\n"))]

    def span(self, start: int, end: int) -> Span:
        """Cut at the end of the first line."""
        start = min(start, len(self.source.text))
        line = bisect_right(self.starts, start)
        length = min(end, self.starts[line] - 1) - start
        return Span(self.source, line, start - self.starts[line - 1] + 1, max(1, length))


class Locator:
    """Maps offsets in a scalar's text to its file.

    YAML only ever adds or drops blanks, quotes and escapes, so the nth visible character of the
    text is the nth of the source. The pairing is made on first use.
    """

    def __init__(self, lines: Lines, start: int, end: int, style: str, text: str) -> None:
        self._lines = lines
        self._start = start
        self._end = end
        self._style = style
        self._text = text

    @property
    def raw(self) -> str:
        return self._lines.source.text[self._start : self._end]

    @property
    def rest_of_line(self) -> str:
        return self._lines.source.text[self._end : self._end + 200].partition("\n")[0]

    @cached_property
    def _verbatim(self) -> bool:
        return self.raw == self._text

    @cached_property
    def _pairs(self) -> tuple[Numbers, Numbers, Numbers]:
        """Each visible character's offset in the text, and its start and end in the source."""
        pattern = _CHARACTERS.get(self._style, _VISIBLE)
        starts, ends = array("l"), array("l")
        for found in pattern.finditer(self._lines.source.text, self._start, self._end):
            if self._style != '"' or not _BLANK_ESCAPE.fullmatch(found[0]):
                starts.append(found.start())
                ends.append(found.end())
        offsets = array("l", map(re.Match.start, _VISIBLE.finditer(self._text)))
        return offsets[: len(starts)], starts, ends

    def __call__(self, offset: int, length: int) -> Span:
        offset = max(0, min(offset, len(self._text)))
        last = min(offset + max(1, length), len(self._text)) - 1
        if self._verbatim:
            return self._lines.span(self._start + offset, self._start + last + 1)
        return self._lines.span(self._place(offset)[0], self._place(max(offset, last))[1])

    def _place(self, offset: int) -> tuple[int, int]:
        offsets, starts, ends = self._pairs
        if not offsets:
            return self._start, self._start + 1
        index = bisect_left(offsets, offset)
        if index < len(offsets) and offsets[index] == offset:
            return starts[index], ends[index]
        text = self._lines.source.text
        since = offsets[index - 1] + 1 if index else 0
        opens_line = index == 0 or "\n" in self._text[since:offset]
        if index < len(offsets) and opens_line:
            # Indentation is counted back from the word that follows it.
            word = starts[index]
            at = max(word - (offsets[index] - offset), text.rfind("\n", 0, word) + 1)
        else:
            # Any other blank, and the end of the text, belongs to the word before it.
            after = ends[index - 1]
            line_end = text.find("\n", after)
            at = after if opens_line else after + offset - since
            at = at if line_end < 0 else min(at, line_end)
        return at, at + 1


@dataclass(frozen=True, eq=False)
class WrittenScalar(Scalar):
    """`style` is empty for bare text, else its quote, `|` or `>`."""

    locate: Locator | None = None
    style: str = ""


@dataclass(frozen=True, eq=False)
class BracketList(Sequence):
    """`[a, b]`, which is also a rule: `as_rule` locates its source text."""

    as_rule: Locator


@dataclass(frozen=True, eq=False)
class Blank(Null):
    """Nothing at all was written. `comment` is what follows on the line."""

    comment: str = ""
