"""Parts the rules of a file into tokens, for an editor to colour."""

import re
from collections.abc import Iterator
from pathlib import Path

from rulekit.lsp.analysis import Analysis
from rulekit.lsp.half_lines import keywords
from rulekit.lsp.outline import WORD
from rulekit.lsp.rule_texts import RuleText
from rulekit.lsp.symbols import Kind, Place, written_at

# Only the protocol's standard types, which every theme has colours for.
_OF_KINDS: dict[Kind, str] = {
    "option": "macro",
    "zone": "namespace",
    "board": "namespace",
    "cell": "namespace",
    "team": "variable",
    "variable": "variable",
    "definition": "function",
    "step": "method",
    "action": "event",
    "variant": "macro",
    "type": "type",
    "attribute": "property",
    "value": "enumMember",
    "function": "function",
    "effect": "method",
    "built-in": "variable",
    "parameter": "parameter",
    "choice": "parameter",
    "local": "variable",
    "answer": "variable",
}
TYPES = [*dict.fromkeys(_OF_KINDS.values()), "keyword", "number", "string", "comment", "operator"]
MODIFIERS = ["declaration", "defaultLibrary"]
_TOKEN = re.compile(
    r'(?P<string>"(?:[^"\\\n]|\\.)*+"?)|(?P<comment>#.*)|(?P<number>[0-9]+)'
    rf"|(?P<keyword>{WORD.pattern})|(?P<operator>[-+*/^=<>!]+|\.\.)"
)
_BRACES = re.compile(r'\\.|\{((?:[^{}\\]|\\")*+)\}')
Token = tuple[Place, str, int]


def tokens(analysis: Analysis, path: Path) -> list[Token]:
    """In order, with none overlapping another. The number has a bit for each modifier."""
    index, found = analysis.index, list[Token]()
    for place, mention in index.mentions.items():
        symbol = next(iter(mention.symbols))
        if place.path == path and written_at(mention.span) == symbol.name:
            is_given = symbol.kind in ("built-in", "function", "effect")
            found.append((place, _OF_KINDS[symbol.kind], mention.declares + 2 * is_given))
    for rule in analysis.rules:
        if index.place(rule.scalar.span).path == path:
            for start, end, kind in _lexed(rule, 0, len(rule.scalar.text)):
                found.append((index.place(rule.scalar.span_at(start, end - start)), kind, 0))
    kept: list[Token] = []
    for token in sorted(found, key=lambda token: token[0][:3]):
        if not kept or (token[0].line, token[0].start) >= (kept[-1][0].line, kept[-1][0].end):
            kept.append(token)
    return kept


def _lexed(rule: RuleText, start: int, end: int) -> Iterator[tuple[int, int, str]]:
    text, names = rule.scalar.text, {node.start for node in rule.nodes if node.kind == "word"}
    for found in _TOKEN.finditer(text, start, end):
        kind, at = found.lastgroup or "", found.start()
        if kind == "string":
            for braces in _BRACES.finditer(text, *found.span()):
                if braces[1] and "\\" not in braces[1]:
                    yield at, braces.start(1), kind
                    yield from _lexed(rule, *braces.span(1))
                    at = braces.end(1)
        if kind != "keyword" or (found[0] in keywords() and at not in names):
            yield at, found.end(), kind
