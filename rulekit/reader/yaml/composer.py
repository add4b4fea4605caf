"""YAML text to located nodes, within the limits on depth and size.

Nodes are built from the parser's events, so nothing is typed by YAML's rules, no tag is obeyed,
and a limit is met before the rest of the file is parsed.
"""

import re
from typing import Any

import yaml

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Source, Span
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Null, Scalar, Sequence
from rulekit.reader.scalars import NULL_WORDS
from rulekit.reader.yaml import slips
from rulekit.reader.yaml.drawings import MARGIN, with_margins
from rulekit.reader.yaml.locators import Blank, BracketList, Lines, Locator, WrittenScalar

PARSER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

_ANCHOR = re.compile(r"&[\w-]+(?:\s|#[^\n]*)*")
_BLOCK_HEADER = re.compile(r"[^\n]*\s*")
# Each attempt parses the whole file again, so a large file gets fewer.
_MOST_ATTEMPTS = 10
_REPARSED_CHARACTERS = 200_000


def compose(source: Source, reading: Reading) -> Node:
    """A value that YAML cannot parse is reported and masked, so that later mistakes show too."""
    slips.check_indentation(source, reading)
    lines = Lines(source)
    text = with_margins(source.text)
    masked: set[tuple[int, int]] = set()
    attempts = min(_MOST_ATTEMPTS, 1 + _REPARSED_CHARACTERS // (len(text) + 1))
    while True:
        composer = _Composer(lines, text, masked, reading)
        try:
            return composer.document()
        except yaml.MarkedYAMLError as error:
            mistake, value = slips.explain(Source(source.name, text), source, error)
        except (yaml.YAMLError, ValueError, OverflowError):
            # The pure parser lets an impossible \U escape through to chr().
            mistake = Diagnostic("yaml-syntax", "this file cannot be read as YAML", Span(source))
            value = None
        if value is None or (value.line, value.column) in masked:
            # After masking, a vague complaint is most likely an echo of the first mistake.
            reading.stop(*([] if masked and mistake.code == "yaml-syntax" else [mistake]))
        reading.add(mistake)
        masked.add((value.line, value.column))
        if len(masked) == attempts:
            reading.stop()
        text = slips.mask(text, lines.starts[value.line - 1] + value.column - 1)


class _Composer:
    def __init__(
        self, lines: Lines, text: str, masked: set[tuple[int, int]], reading: Reading
    ) -> None:
        self._lines = lines
        self._text = text
        self._masked = masked
        self._reading = reading
        self._next = PARSER(text).get_event
        self._anchors: dict[str, tuple[Node, int, int, int]] = {}
        self._values = self._characters = self._deepest = self._read_to = 0
        self._most_values = reading.left("values")
        self._most_characters = reading.left("characters")

    def document(self) -> Node:
        top = Span(self._lines.source)
        root: Node = Blank(top)
        self._next()
        while isinstance(start := self._next(), yaml.DocumentStartEvent):
            node = self._node(self._next(), 0)
            self._next()
            if isinstance(root, Blank):
                root = node
            elif not isinstance(node, Blank):
                message = "a second document starts here, but a file holds one game"
                help = "Remove the line of three dashes, or move what follows to its own file."
                raise Refusal("yaml-syntax", self._span(start), message, help)
        self._reading.spend("values", self._values, top)
        self._reading.spend("characters", self._characters, top)
        return root

    def _offset(self, mark: Any) -> int:
        starts = self._lines.starts
        return min(starts[min(mark.line, len(starts) - 1)] + int(mark.column), len(self._text))

    def _span(self, event: Any) -> Span:
        return self._lines.span(self._offset(event.start_mark), self._offset(event.end_mark))

    def _start(self, event: Any) -> int:
        start = self._offset(event.start_mark)
        anchor = _ANCHOR.match(self._text, start) if event.anchor else None
        return min(anchor.end(), self._offset(event.end_mark)) if anchor else start

    def _count(self, event: Any, values: int, characters: int, depth: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if self._values > self._most_values:
            self._reading.exceed("values", self._span(event))
        if self._characters > self._most_characters:
            self._reading.exceed("characters", self._span(event))
        if depth > limits.YAML_DEPTH:
            raise Refusal("too-large", self._span(event), slips.TOO_DEEP)

    def _node(self, event: Any, depth: int, is_key: bool = False) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event, depth)
        values, characters, deepest = self._values, self._characters, self._deepest
        self._deepest = depth
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            self._count(event, 1, len(event.value), depth)
            node = self._scalar(event, is_key)
        else:
            self._count(event, 1, 0, depth)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            node = self._sequence(event, depth) if is_list else self._mapping(event, depth)
        if event.tag:
            help = f"In a rule, write not instead of !.\n{slips.USE_QUOTES}"
            message = 'a value cannot start with "!"'
            self._reading.error("yaml-trap", self._span(event), message, help)
            node = Invalid(node.span)
        if event.anchor:
            # Blanks and comments count too, since a rule's source is gone through at each use.
            written = self._read_to - self._offset(event.start_mark)
            size = (self._values - values, self._characters - characters + written)
            self._anchors[event.anchor] = (node, *size, self._deepest - depth)
        self._deepest = max(self._deepest, deepest)
        return node

    def _alias(self, event: Any, depth: int) -> Node:
        if event.anchor not in self._anchors:
            message = f"* repeats a part marked &{event.anchor}, but none ends before this line"
            self._reading.error("yaml-trap", self._span(event), message, slips.USE_QUOTES)
            self._count(event, 1, 0, depth)
            return Invalid(self._span(event))
        node, values, characters, height = self._anchors[event.anchor]
        self._count(event, values, characters, depth + height)
        return node

    def _scalar(self, event: Any, is_key: bool) -> Node:
        start, end = self._start(event), self._offset(event.end_mark)
        self._read_to = end
        text, style = event.value, event.style or ""
        if style in ("|", ">") and MARGIN in text and MARGIN not in self._lines.source.text:
            text = text.replace(MARGIN, " ")
        span = self._lines.span(start, end)
        if not style and (span.line, span.column) in self._masked:
            return Invalid(span)
        if not style and not text:
            return Blank(span, self._text[end : end + 200].partition("\n")[0].strip())
        if not style and not is_key and text in NULL_WORDS:
            return Null(span)
        quoted = style in ("'", '"')
        if quoted:
            start, end = start + 1, end - 1
            if not text.isascii() and re.search("[\ud800-\udfff]", text):
                raise Refusal("bad-character", span, "a \\u code here stands for no character")
        elif style and text.strip() and (header := _BLOCK_HEADER.match(self._text, start)):
            span = self._lines.span(header.end(), end)
            start = self._text.find("\n", start) + 1
        return WrittenScalar(
            text, span, quoted, Locator(self._lines, start, end, style, text), style
        )

    def _sequence(self, event: Any, depth: int) -> Node:
        items = []
        while not isinstance(inner := self._next(), yaml.SequenceEndEvent):
            items.append(self._node(inner, depth + 1))
        start, end = self._start(event), self._offset(inner.end_mark)
        span = self._lines.span(start, end)
        self._read_to = end
        if not event.flow_style:
            return Sequence(tuple(items), span)
        as_rule = Locator(self._lines, start, end, "", self._text[start:end])
        return BracketList(tuple(items), span, as_rule)

    def _mapping(self, event: Any, depth: int) -> Node:
        entries: dict[str, Entry] = {}
        borrowed: list[Node] = []
        previous: Entry | None = None
        split = False
        while not isinstance(inner := self._next(), yaml.MappingEndEvent):
            key = self._node(inner, depth + 1, is_key=True)
            value = self._node(self._next(), depth + 1)
            if not isinstance(key, Scalar):
                if not isinstance(key, Invalid):
                    message = "a plain name should stand before this colon"
                    self._reading.error("yaml-trap", key.span, message, slips.USE_QUOTES)
            elif event.flow_style and slips.split_by_comma(previous, key, value):
                if not split:
                    self._reading.add(slips.comma_trap(key))
                split = True
            elif key.text == "<<" and not key.quoted:
                borrowed += value.items if isinstance(value, Sequence) else [value]
            elif key.text in entries:
                self._reading.add(repeated_key(key.text, key, entries[key.text].key))
            else:
                previous = entries[key.text] = Entry(key, value)
        span = self._lines.span(self._start(event), self._offset(inner.end_mark))
        if split:
            return Invalid(span)
        return Mapping(span, self._borrow(borrowed) | entries if borrowed else entries)

    def _borrow(self, lenders: list[Node]) -> dict[str, Entry]:
        """YAML's `<<` copies in the keys of other mappings. The first to have a key wins."""
        entries: dict[str, Entry] = {}
        for lender in lenders:
            if isinstance(lender, Mapping):
                for name, entry in lender.entries.items():
                    entries.setdefault(name, entry)
            elif not isinstance(lender, Invalid):
                message = "<< can only copy a part that has keys of its own"
                self._reading.error("wrong-shape", lender.span, message)
        return entries


def repeated_key(name: str, key: Scalar, first: Scalar) -> Diagnostic:
    return Diagnostic(
        "duplicate-key",
        f"{shown(name)} is written twice here",
        key.span,
        "Join the two, or give one of them another name.",
        notes=((first.span, "first written here"),),
    )
