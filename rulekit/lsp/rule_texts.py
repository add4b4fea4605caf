"""Rules as they are written: their words, the moves of tests, and cells that read the same."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rulekit.language.checker.whole_game import CheckedGame
from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.lsp.outline import WORD, words_in
from rulekit.lsp.symbols import Index, Symbol
from rulekit.model.diagnostics import Report, RuleError
from rulekit.reader import Scalar


@dataclass(frozen=True)
class RuleText:
    """`start` is the grammar's, or else `sentence`."""

    scalar: Scalar
    start: str

    @cached_property
    def nodes(self) -> list[Syntax]:
        """All its parts, with what stands in braces in the texts that are filled in."""
        parser, found = Parser(Report()), list[Syntax]()
        with suppress(RuleError):
            if self.start == "sentence":
                parts = parser.sentence(self.scalar)
                return list(_all_of(part for part in parts if isinstance(part, Syntax)))
            is_script = self.start == "statement"
            lines = (
                parser.statements(self.scalar)
                if is_script
                else parser.value(self.scalar, self.start)
            )
            for node in _all_of(lines):
                found.append(node)
                if node.kind in _FILLED_IN and node.parts[-1].present:
                    parts = parser.text_parts(node.parts[-1])
                    found += _all_of(part for part in parts if isinstance(part, Syntax))
        return found

    @property
    def moves(self) -> list[Scalar]:
        """What a test's players type."""
        texts = (node.parts[1] for node in self.nodes if node.kind in ("play", "refuse"))
        return [self.scalar.part(text.start + 1, text.end - 1) for text in texts]


_FILLED_IN = ("say", "pause", "tell", "play", "refuse", "ask_for")


def _all_of(nodes: Iterable[Syntax]) -> Iterator[Syntax]:
    for node in nodes:
        yield node
        yield from _all_of((*node.parts, *node.body))


def words_of(nodes: Iterable[Syntax]) -> Iterator[Syntax]:
    return (node for node in _all_of(nodes) if node.kind == "word")


def index_moves(rules: list[RuleText], index: Index) -> None:
    """A move starts with the name of an action or of an answer, in any letter case."""
    openers: dict[str, list[Symbol]] = {}
    for symbol in index.symbols:
        if symbol.kind in ("action", "answer"):
            openers.setdefault(symbol.name.casefold(), []).append(symbol)
    for move in (move for rule in rules for move in rule.moves):
        if found := WORD.match(move.text, len(move.text) - len(move.text.lstrip())):
            for symbol in openers.get(found[0].casefold(), ()):
                index.add(move.part(*found.span()).span, symbol)


def share_among_twins(game: CheckedGame, index: Index) -> None:
    """Of the pieces whose rules read the same, the checker has seen only the first."""
    for carried in game.names.box.carried.values():
        firsts: dict[str, Scalar] = {}
        for cell in {cell.span: cell for cell in carried.cells.values()}.values():
            if (first := firsts.setdefault(cell.text, cell)) is not cell:
                _copy_meanings(first, cell, index)


def _copy_meanings(first: Scalar, twin: Scalar, index: Index) -> None:
    pairs = [(a.span, b.span) for a, b in zip(words_in(first), words_in(twin), strict=True)]
    # A local belongs to the place that names it.
    owners = {str(original): str(copy) for original, copy in pairs}
    for original, copy in pairs:
        if mention := index.mentions.get(index.place(original)):
            for symbol in list(mention.symbols):
                own = symbol._replace(owner=owners.get(symbol.owner, symbol.owner))
                index.add(copy, own, mention.declares).types |= mention.types
