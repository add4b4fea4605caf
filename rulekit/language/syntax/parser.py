"""Parses rule text into syntax trees. Each line is parsed alone, so one slip hides no other."""

import re
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import Any

from lark import Token, Tree, UnexpectedInput

from rulekit.language.mistakes import give_up, too_many
from rulekit.language.syntax.grammar import grammar
from rulekit.language.syntax.hints import explain
from rulekit.language.syntax.logical_lines import Line, logical_lines
from rulekit.model import limits
from rulekit.model.diagnostics import Report
from rulekit.model.source import Span
from rulekit.reader.nodes import Node, Scalar

_CONDITIONS = ("or", "and", "not", "compare", "in", "not_in")
_ESCAPE = re.compile(r'\\(["{}\\])')
_TEXT_PART = re.compile(r'\\.|\{((?:[^{}\\]|\\")*+)\}|[^\\{]+|\{')


@dataclass(eq=False, slots=True)
class Syntax:
    """`kind` names a rule of the grammar, or is `error`, or `absent` for an optional part."""

    kind: str
    scalar: Scalar
    start: int
    end: int
    parts: tuple["Syntax", ...] = ()
    body: list["Syntax"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return self.scalar.text[self.start : self.end]

    @property
    def span(self) -> Span:
        return self.scalar.span_at(self.start, max(1, len(self.text.partition("\n")[0])))

    @property
    def present(self) -> bool:
        return self.kind != "absent"


@lru_cache(maxsize=4096)
def _tree(text: str, start: str) -> Tree[Any]:
    """Each variant and each choice of options reads the same lines again."""
    return grammar().parse(text, start=start)


class _TooDeep(Exception):
    pass


class Parser:
    """Parses each scalar once, however many times its rule is checked."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self._parsed: dict[tuple[Scalar, str], list[Syntax]] = {}
        self._sentences: dict[Scalar, list[str | Syntax]] = {}
        self._words = 0
        self._slips = 0

    def statements(self, node: Node | None) -> list[Syntax]:
        return self._parse(node, "statement") if isinstance(node, Scalar) else []

    def value(self, node: Node, start: str = "value") -> list[Syntax]:
        """Any `let` lines, and then exactly one expression."""
        if not isinstance(node, Scalar):
            return [Syntax("error", Scalar("", node.span), 0, 0)]
        return self._parse(node, start)

    def _parse(self, scalar: Scalar, start: str) -> list[Syntax]:
        if (scalar, start) not in self._parsed:
            self._count_words(scalar)
            if start == "statement":
                parsed = self._blocks(scalar, logical_lines(scalar.text))
            else:
                parsed = self._value(scalar, start)
            self._parsed[scalar, start] = parsed
        return self._parsed[scalar, start]

    def _slip(self, code: str, span: Span, message: str, advice: str = "") -> None:
        self.report.error(code, span, message, advice)
        self._slips += 1
        if self._slips >= limits.READING_MISTAKES:
            too_many(self.report, span)

    def _count_words(self, scalar: Scalar) -> None:
        self._words += _words_in(scalar.text)
        if self._words > limits.RULE_WORDS:
            message = f"with this one, the rules have over {limits.RULE_WORDS:,} words and signs"
            give_up(self.report, "too-large", scalar.span, message)

    def _value(self, scalar: Scalar, start: str) -> list[Syntax]:
        parsed = []
        for line in logical_lines(scalar.text):
            parsed.append(self.line(scalar, line, start))
            if parsed[-1].kind == "error" and (line.bare.endswith(":") or start == "choice"):
                # The lines that follow would only repeat the complaint.
                break
        failed = Syntax("error", scalar, 0, 0)
        if any(line.kind == "error" for line in parsed):
            return [line for line in parsed if line.text.startswith("let ")] + [failed]
        results = [line for line in parsed if line.kind != "let"]
        if not results:
            span = parsed[-1].span if parsed else scalar.span
            self._slip("syntax", span, "this rule needs a last line that gives its value")
        elif results[0] is not parsed[-1]:
            self._slip(
                "syntax",
                parsed[parsed.index(results[0]) + 1].span,
                "the rule already has its value, so this line would do nothing",
                "To go on with the line above, start this one with `and`, `or` or an operator.",
            )
        else:
            return parsed
        return [failed]

    def _blocks(self, scalar: Scalar, lines: list[Line]) -> list[Syntax]:
        top: list[Syntax] = []
        open_blocks = [(lines[0].indent if lines else 0, top)]
        previous: Syntax | None = None
        opener = False
        for line in lines:
            node = self.line(scalar, line, "statement")
            if line.tab is not None:
                message = "this line is indented with a tab"
                self._slip("tab", scalar.span_at(line.tab, 1), message, "Use spaces.")
                line.indent = open_blocks[-1][0] + opener
            if previous and line.indent > open_blocks[-1][0]:
                fits = opener or previous.kind == "error"
                if not fits:
                    self._bad_indent(node, "this line is indented, but no block starts above it")
                open_blocks.append((line.indent, previous.body if fits else open_blocks[-1][1]))
            else:
                self._check_filled(previous if opener else None)
                while len(open_blocks) > 1 and line.indent <= open_blocks[-2][0]:
                    open_blocks.pop()
                if line.indent != open_blocks[-1][0]:
                    self._bad_indent(node, "this line does not line up with any line above it")
                    open_blocks[-1] = (line.indent, open_blocks[-1][1])
            opener = node.kind == "block" and not node.parts[1].present
            if node.kind == "block":
                node = replace(node.parts[0], body=[] if opener else [node.parts[1]])
            open_blocks[-1][1].append(node)
            previous = node
        self._check_filled(previous if opener else None)
        return top

    def _bad_indent(self, node: Syntax, message: str) -> None:
        advice = (
            "Lines of one block start in the same column, further in than the line that opens it."
        )
        self._slip("indentation", node.span, message, advice)

    def _check_filled(self, opener: Syntax | None) -> None:
        if opener:
            self._bad_indent(opener, "this line opens a block, but no indented line follows")

    def line(self, scalar: Scalar, line: Line, start: str) -> Syntax:
        failed = Syntax("error", scalar, line.start, line.start + len(line.text))
        try:
            if len(line.text) > limits.LINE_WORDS and _words_in(line.text) > limits.LINE_WORDS:
                message = f"this line has over {limits.LINE_WORDS:,} words and signs"
                give_up(self.report, "too-large", failed.span, message)
            return _convert(_tree(line.text, start), scalar, line.start, 0)
        except UnexpectedInput as error:
            offset, length, message, advice = explain(line, error, start)
            span = scalar.span_at(line.start + offset, length)
            self._slip("syntax", span, message, advice)
        except _TooDeep:
            self._slip(
                "too-complex",
                failed.span,
                f"this line nests or chains over {limits.RULE_DEPTH} operations",
                "Name some of its parts with `let`. A long sum can be written sum([a, b, c]).",
            )
        return failed

    def text_parts(self, node: Syntax) -> list[str | Syntax]:
        """Quoted text as plain stretches and the expressions that stand in braces."""
        return self._filled_in(node.scalar, node.start + 1, node.end - 1)

    def sentence(self, scalar: Scalar) -> list[str | Syntax]:
        """The same for a text that stands by itself, without quotes."""
        if scalar not in self._sentences:
            self._count_words(scalar)
            self._sentences[scalar] = self._filled_in(scalar, 0, len(scalar.text.rstrip()))
        return self._sentences[scalar]

    def _filled_in(self, scalar: Scalar, first: int, end: int) -> list[str | Syntax]:
        parts: list[str | Syntax] = []
        for found in _TEXT_PART.finditer(scalar.text, first, end):
            start = found.start()
            if found[0] == "{" or (found[1] is not None and not found[1].strip()):
                message = (
                    "these braces are empty" if found[0] != "{" else "this brace is never closed"
                )
                advice = "Write \\{ for a brace that is part of the text."
                self._slip("syntax", scalar.span_at(start, len(found[0])), message, advice)
            elif found[1] is not None:
                # Quotes inside braces are escaped. Spaces stand in, so that no position moves.
                text = re.sub(r'\\"([^"]*)\\"', r' "\1" ', found[1])
                parts.append(self.line(scalar, Line(start + 1, 0, text, text), "choice"))
            else:
                parts.append(_ESCAPE.sub(r"\1", found[0]))
        return parts


def _words_in(text: str) -> int:
    return sum(1 for _ in islice(re.finditer(r"\w+|\S", text), limits.RULE_WORDS + 1))


def unquoted(node: Syntax) -> str:
    return _ESCAPE.sub(r"\1", node.text[1:-1])


def _convert(tree: Tree[Any] | None, scalar: Scalar, base: int, depth: int) -> Syntax:
    if tree is None:
        return Syntax("absent", scalar, base, base)
    if depth > limits.RULE_DEPTH:
        raise _TooDeep
    if tree.data in ("opener", "until"):
        return _convert(tree.children[1], scalar, base, depth)
    parts, ends = [], []
    for child in _unchained(tree):
        if isinstance(child, Token):
            ends.append((base + (child.start_pos or 0), base + (child.end_pos or 0)))
            continue
        parts.append(part := _convert(child, scalar, base, depth + 1))
        if part.present:
            ends.append((part.start, part.end))
    node = Syntax(str(tree.data), scalar, ends[0][0], ends[-1][1], tuple(parts))
    return _onto_last_operand(node) if node.kind in ("where", "named", "otherwise") else node


def _unchained(tree: Tree[Any]) -> list[Any]:
    """The children, with a chain of `and`, `or` or `else if` as one list of any length."""
    kind, link = tree.data, {"and": 0, "or": 0, "if": -1}.get(str(tree.data))
    if link is None:
        return tree.children
    found = []
    while tree.data == kind:
        found += tree.children[:-1] if link else tree.children[-1:]
        tree = tree.children[link]
    return [*found, tree] if link else [tree, *reversed(found)]


def _onto_last_operand(node: Syntax) -> Syntax:
    """Makes `card in hand where suit = led` filter the hand, and not the comparison."""
    left, right = node.parts
    if left.kind not in _CONDITIONS:
        return node
    operand = left.parts[-1]
    inner = _onto_last_operand(replace(node, start=operand.start, parts=(operand, right)))
    return replace(left, end=node.end, parts=(*left.parts[:-1], inner))
