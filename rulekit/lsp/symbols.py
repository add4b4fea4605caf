"""The things that words stand for, and an index of where each is written."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from rulekit.model.source import Span
from rulekit.model.types import Type
from rulekit.reader.sheets.sheet import is_workbook

Kind = Literal[
    "option",
    "zone",
    "board",
    "team",
    "variable",
    "definition",
    "step",
    "action",
    "variant",
    "type",
    "attribute",
    "value",
    "cell",
    "function",
    "effect",
    "built-in",
    "parameter",
    "choice",
    "local",
    "answer",
]
# The kind of name that each section of a file declares.
SECTIONS: dict[str, Kind] = {
    "options": "option",
    "zones": "zone",
    "boards": "board",
    "teams": "team",
    "define": "definition",
    "steps": "step",
    "actions": "action",
    "pieces": "type",
}
# Names that only a part of the rules can see. An `answer` is named by `ask … for`.
INNER: tuple[Kind, ...] = ("parameter", "choice", "local", "answer")


class Symbol(NamedTuple):
    """`owner` tells namesakes apart: a variable's holder, a parameter's rule, a local's place."""

    kind: Kind
    name: str
    owner: str = ""


class Place(NamedTuple):
    """Some characters on one line of a file, as the reader tidied it. All count from 0."""

    path: Path
    line: int
    start: int
    end: int

    @property
    def is_in_workbook(self) -> bool:
        return is_workbook(self.path.name)

    def touches(self, cursor: "Place") -> bool:
        return self[:2] == cursor[:2] and self.start <= cursor.start <= self.end


def place_of(span: Span, folder: Path) -> Place:
    """A source is named from the working folder, or else in full."""
    start = span.column - 1
    return Place(folder / span.source.name, span.line - 1, start, start + span.length)


def written_at(span: Span) -> str:
    return span.source.line(span.line)[span.column - 1 :][: span.length]


@dataclass
class Mention:
    """One word. It has several meanings or types if its rule is used in several ways."""

    span: Span
    symbols: dict[Symbol, None] = field(default_factory=dict)
    types: dict[Type, None] = field(default_factory=dict)
    declares: bool = False


class Index:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.mentions: dict[Place, Mention] = {}

    def place(self, span: Span) -> Place:
        return place_of(span, self._folder)

    def add(self, span: Span, symbol: Symbol, declares: bool = False) -> Mention:
        mention = self.mentions.setdefault(self.place(span), Mention(span))
        mention.symbols[symbol] = None
        mention.declares |= declares
        return mention

    def at(self, cursor: Place) -> tuple[Place, Mention] | None:
        """The shortest, since a name in quotes or a heading may hold others."""
        found = (pair for pair in self.mentions.items() if pair[0].touches(cursor))
        return min(found, key=lambda pair: pair[0].end - pair[0].start, default=None)

    def of(self, *symbols: Symbol) -> Iterator[tuple[Place, Mention]]:
        return (
            (place, mention)
            for place, mention in self.mentions.items()
            if not mention.symbols.keys().isdisjoint(symbols)
        )

    @property
    def symbols(self) -> list[Symbol]:
        return list({s: None for mention in self.mentions.values() for s in mention.symbols})
