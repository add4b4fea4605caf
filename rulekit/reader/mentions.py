"""Which words a game's rules use, as far as can be told without parsing them.

How a sheet is read must not change from one variant to the next, so all variants and tests count.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from rulekit.reader.nodes import Mapping, Node, Scalar, Sequence
from rulekit.reader.sheets.columns import usual_name
from rulekit.reader.sheets.long_cells import holds_rules
from rulekit.reader.sheets.sheet import Grid

_PROSE = ("about", "help", "name")
_ABOUT_ROWS = ("table", "list", "every", "columns", "blank", "holds", "rows")
_TEXT_OR_COMMENT = re.compile(r'"((?:[^"\\\n]|\\.)*+)"|#.*')
_WORD = re.compile(r"(\.|\b(?:let|for)\s+)?\b(\w+)")


class Mentions:
    """`word in mentions` says whether a rule, or a plugin, may read an attribute of that name."""

    def __init__(self, games: Iterable[Mapping]) -> None:
        self._games = list(games)

    @cached_property
    def options(self) -> frozenset[str]:
        return frozenset(name for game in self._games for name in game.mapping("options").entries)

    def __contains__(self, word: object) -> bool:
        return word in self._words or any(game.items("plugins") for game in self._games)

    def names(self, text: str) -> bool:
        """Whether a rule has this as one word, or in quotes."""
        return text in self._words

    @cached_property
    def _words(self) -> set[str]:
        found = _Words()
        for game in self._games:
            for entry in game:
                if entry.key.text == "pieces" and isinstance(entry.value, Mapping):
                    for piece in entry.value:
                        found.gather(piece.value, _ABOUT_ROWS)
                elif entry.key.text not in (*_PROSE, "look"):
                    found.gather(entry.value, _PROSE[:2])
            found.gather(game.mapping("look").get("pips"), ())
            found.gather_gaps(game.mapping("look").get("faces"))
        for rule in self._rules_on_pieces():
            found.gather(rule, ())
        return found.certain | (found.bare - found.declared)

    def _rules_on_pieces(self) -> Iterator[Node]:
        values = (entry.value for game in self._games for entry in game.mapping("pieces"))
        specs = [spec for spec in values if isinstance(spec, Mapping)]
        held = (pair for spec in specs for pair in spec.mapping("holds").entries.items())
        names = {name for name, entry in held if holds_rules(entry.value)}
        headings = names | {
            usual_name(entry.key.text)
            for spec in specs
            for entry in spec.mapping("columns")
            if isinstance(entry.value, Scalar) and entry.value.text in names
        }
        for spec in specs if names else ():
            changes = (entry.value for entry in spec.mapping("rows"))
            for row in (*spec.items("list"), *spec.items("table"), *changes):
                if isinstance(row, Mapping):
                    yield from (e.value for e in row if usual_name(e.key.text) in headings)
            if isinstance(grid := spec.get("table"), Grid):
                yield from _cells_under(headings, grid)


def _cells_under(headings: set[str], grid: Grid) -> Iterator[Scalar]:
    columns: set[int] = set()
    for row in grid.rows:
        for column, cell in row.cells.items():
            if column in columns:
                yield Scalar(cell.typed, cell.span)
            elif headings & {usual_name(cell.text), usual_name(cell.text.partition("(")[0])}:
                columns.add(column)


class _Words:
    def __init__(self) -> None:
        self.certain: set[str] = set()
        self.bare: set[str] = set()
        self.declared: set[str] = set()

    def gather(self, node: Node | None, skipped: tuple[str, ...]) -> None:
        if isinstance(node, Mapping):
            for entry in node:
                key = entry.key.text
                if "(" in key or key.isidentifier():
                    self.declared.update(re.findall(r"\w+", key))
                if key not in skipped:
                    self.gather(entry.value, skipped)
        elif isinstance(node, Sequence):
            for item in node.items:
                self.gather(item, skipped)
        elif isinstance(node, Scalar):
            for before, word in _WORD.findall(_TEXT_OR_COMMENT.sub(self._in_braces, node.text)):
                (self.certain if before == "." else self.declared if before else self.bare).add(
                    word
                )

    def gather_gaps(self, node: Node | None) -> None:
        """From texts in which only what stands in braces is a name."""
        if isinstance(node, Scalar):
            self.certain.update(re.findall(r"\{\s*(\w+)\s*\}", node.text))
        elif isinstance(node, Mapping | Sequence):
            for part in node.items if isinstance(node, Sequence) else (e.value for e in node):
                self.gather_gaps(part)

    def _in_braces(self, found: re.Match[str]) -> str:
        self.certain.add(found[1] or "")
        return " ".join(["", *re.findall(r"\{([^{}]*)\}", found[1] or ""), ""])
