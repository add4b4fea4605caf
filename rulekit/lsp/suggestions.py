"""Lists the names that fit where the checker met the word that is being typed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rulekit.language.checker.attributes import attribute_names, zone_type
from rulekit.language.checker.calls import FORMS
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.words import is_unknown_word
from rulekit.language.syntax.parser import Syntax
from rulekit.lsp.descriptions import declared_type, explanation, heading, role
from rulekit.lsp.recording import Recording, Sighting, attribute_symbol, name_symbol
from rulekit.lsp.symbols import Symbol
from rulekit.model import types
from rulekit.model.boards import Board
from rulekit.model.layout import seat_name
from rulekit.model.types import Type, join
from rulekit.reader import Scalar

# Offered wherever the checker knows them.
_BUILT_IN = (
    "it",
    "players",
    "seats",
    "yes",
    "no",
    "none",
    "over",
    "ending",
    "winners",
    "draw",
    "waiting",
)
_MOST_LISTED = 400
Fit = tuple[Symbol, Type | None]


@dataclass(frozen=True)
class Suggestion:
    """`kind` is a symbol's, or `key` or `keyword`. `help` is Markdown. Low ranks come first."""

    label: str
    kind: str
    detail: str = ""
    help: str = ""
    text: str = ""
    rank: int = 1


def suggestions_for(recording: Recording, in_quotes: bool) -> Iterator[Suggestion]:
    # A rule is met once for each way in which it is used, and often alike.
    ways = {
        (s.meaning, s.subject, s.expected, s.scope.it and s.scope.it.type): s
        for s in recording.sightings
    }
    for seen in ways.values():
        wanted = seen.expected.innermost if seen.expected else types.UNKNOWN
        for name in wanted.members if wanted.kind == "name" else ():
            is_bare = in_quotes or name.isidentifier() or name.isdecimal()
            text = (
                name if is_bare else '"{}"'.format(name.replace("\\", "\\\\").replace('"', '\\"'))
            )
            yield Suggestion(
                name, name_symbol(name, wanted).kind, str(wanted.certain()), text=text, rank=0
            )
        if in_quotes:
            continue
        names = seen.scope.names
        for symbol, kind in _noted(seen) if seen.meaning else _bare(recording, seen.scope, wanted):
            kind = kind or declared_type(symbol, names)
            rank = 3 if symbol.kind in ("function", "cell", "value") else 1
            if kind and wanted.kind != "unknown" and not join(kind.innermost, wanted):
                if wanted.kind == "name" and kind.innermost.kind in (
                    "name",
                    "number",
                    "flag",
                    "text",
                ):
                    continue
                rank = max(rank, 2)
            told = f": {kind}" if kind and kind.kind != "unknown" else ""
            detail = f"({role(symbol)}) {heading(symbol, names)}{told}"
            yield Suggestion(
                symbol.name, symbol.kind, detail, explanation(symbol, names), rank=rank
            )


def _noted(seen: Sighting) -> Iterator[Fit]:
    scope, names = seen.scope, seen.scope.names
    symbols: list[Symbol] = []
    if seen.subject:
        yield from _attributes(scope, seen.subject)
    elif seen.meaning == "an action":
        symbols = [Symbol("action", name) for name in names.routines["actions"]]
    elif seen.meaning == "an effect":
        symbols = [Symbol("step", name) for name in names.routines["steps"]]
        symbols += [Symbol("effect", n) for n, f in names.functions.items() if f.returns is None]
        if names.box.carried:
            # For `do card.effect`.
            yield from (
                (Symbol("local", n), v.type)
                for n, v in scope.bound.items()
                if v.type.innermost.kind == "piece"
            )
    elif seen.meaning == "a carried step":
        symbols = [Symbol("attribute", n) for n, c in names.box.carried.items() if c.kind == "step"]
    elif seen.meaning == "a type or an attribute":
        symbols = [Symbol("type", name) for name in scope.layout.piece_types]
        symbols += [Symbol("attribute", name) for name in scope.layout.attributes]
    yield from ((symbol, None) for symbol in symbols)


def _attributes(scope: Scope, subject: Type, is_bare: bool = False) -> Iterator[Fit]:
    words = attribute_names(scope, subject)
    if subject.kind == "place" and not is_bare:
        words = words | attribute_names(scope, types.PIECE)
    for symbol in filter(None, (attribute_symbol(scope, subject, word) for word in words)):
        yield symbol, types.PLACE if symbol.kind == "zone" else None
    if subject.is_list_of("place"):
        yield from _cells(filter(None, map(scope.layout.boards.get, subject.element.members)))


def _cells(boards: Iterable[Board]) -> Iterator[Fit]:
    names = (site.name for board in boards for site in board.shape.sites[:_MOST_LISTED])
    return ((Symbol("cell", name), types.PLACE) for name in names if name.isidentifier())


def _bare(recording: Recording, scope: Scope, wanted: Type) -> Iterator[Fit]:
    names, layout = scope.names, scope.layout
    for word, value in scope.bound.items():
        if word.isidentifier():
            yield recording.bound_symbol(scope, word) or Symbol("local", word), value.type
    if scope.it:
        yield from _attributes(scope, scope.it.type, is_bare=True)
    yield from ((Symbol("option", name), None) for name in names.options)
    yield from (
        (Symbol("zone", z.name), zone_type(z)) for z in layout.zones.values() if not z.per_player
    )
    yield from (
        (Symbol("board", b.name), types.PLACES) for b in layout.boards.values() if not b.per_player
    )
    yield from (
        (Symbol("variable", n, holder), None) for holder, n in names.variables if holder == "game"
    )
    yield from ((Symbol("team", name), types.PLAYERS) for name in names.routines["teams"])
    yield from ((Symbol("definition", name), None) for name in names.routines["define"])
    yield from ((Symbol("function", n), f.returns) for n, f in names.functions.items() if f.returns)
    yield from ((Symbol("function", name), None) for name in FORMS)
    if wanted.kind in ("place", "piece", "unknown") and len(layout.boards) == 1:
        yield from _cells(board for board in layout.boards.values() if not board.per_player)
    for kind in names.name_sets if wanted.kind == "unknown" else ():
        words = filter(str.isidentifier, kind.members[:_MOST_LISTED])
        yield from ((name_symbol(word, kind), kind.certain()) for word in words)
    seats = map(seat_name, range(names.most_players)) if wanted.kind != "name" else ()
    for word in (*_BUILT_IN, *seats):
        node = Syntax("word", Scalar(word, names.game.span), 0, len(word))
        if not is_unknown_word(scope, node):
            yield Symbol("built-in", word), None
