"""Indexes the names that stand outside rules: in keys, in plain values and in sheets."""

import re
from collections.abc import Iterator

from rulekit.language.box.faces import GAP
from rulekit.language.checker.whole_game import CheckedGame
from rulekit.lsp.outline import Spot, words_in
from rulekit.lsp.symbols import SECTIONS, Index, Kind, Symbol, written_at
from rulekit.model.source import Span
from rulekit.reader import Mapping, Scalar, Table
from rulekit.reader.schema.shapes import Fields

_HOLDERS = {"per_player": "player", "per_team": "player", "per_piece": "piece", "per_cell": "cell"}
_LOOKS: tuple[Kind, ...] = ("zone", "board", "variable", "team", "type", "attribute", "value")


def index_keys(spots: list[Spot], index: Index) -> None:
    for spot in spots:
        for word, symbol in _declared(spot):
            index.add(word.span, symbol, declares=True)


def _declared(spot: Spot) -> Iterator[tuple[Scalar, Symbol]]:
    key, name = spot.scalar, spot.keys[-1]
    if not spot.parent:
        return
    if spot.keys[0] == "variables":
        if isinstance(spot.shape, Fields):
            holder = _HOLDERS[spot.keys[1]] if spot.keys[2:] else "game"
            yield _whole(key), Symbol("variable", name, holder)
        return
    match spot.keys if spot.is_own_key else ():
        case ("variants", _):
            yield _whole(key), Symbol("variant", name)
        case (section, _) if section in SECTIONS:
            yield from _heading(key, Symbol(SECTIONS[section], name))
        case ("actions", action, "choose", _):
            yield _whole(key), Symbol("choice", name, f"action {action}")
        case ("pieces" | "boards", _, "holds" | "every" | "list" | "table" | "points", _):
            yield from _heading(key, Symbol("attribute", name))
        case ("boards", _, "legend", _, _):
            yield from _heading(key, Symbol("attribute", name))


def _whole(scalar: Scalar) -> Scalar:
    """Without any quotes."""
    return scalar.part(0, len(scalar.text))


def _heading(key: Scalar, symbol: Symbol) -> Iterator[tuple[Scalar, Symbol]]:
    start = key.text.find(symbol.name)
    yield key.part(start, start + len(symbol.name)), symbol
    for word in words_in(key, start + len(symbol.name)):
        yield word, Symbol("parameter", word.text, f"{symbol.kind} {symbol.name}")


def index_box(game: CheckedGame, index: Index) -> None:
    """The headings of sheets, and where each name of an attribute is first written."""
    for entry in game.names.game.mapping("pieces"):
        table = entry.value.get("table") if isinstance(entry.value, Mapping) else None
        for column in table.columns if isinstance(table, Table) else ():
            if column.name in game.names.layout.attributes or column.name in game.names.carried:
                index.add(column.span, Symbol("attribute", column.name), declares=True)
    for attribute, values in game.names.box.values.items():
        kind = game.names.layout.attributes.get(attribute)
        members = set(kind.innermost.members) if kind and kind.innermost.kind == "name" else ()
        for (_, word), span in values.items():
            if word in members and str(word) in written_at(span):
                index.add(span, Symbol("value", word), declares=True)
    for number, span in game.names.box.named_sites.items():
        if site := game.names.layout.site(number):
            index.add(span, Symbol("cell", site[0].name), declares=True)


def index_plain_uses(spots: list[Spot], index: Index) -> None:
    """For when all that is declared has been entered."""
    known: dict[str, list[Symbol]] = {}
    for symbol in index.symbols:
        known.setdefault(symbol.name, []).append(symbol)
    for spot in spots:
        for span, name, kinds in _used(spot):
            if index.place(span) not in index.mentions:
                for symbol in known.get(name, ()):
                    if symbol.kind in kinds:
                        index.add(span, symbol)
        if spot.is_own_key and spot.keys[::2] == ("actions", "prompts"):
            choice = Symbol("choice", spot.scalar.text, f"action {spot.keys[1]}")
            if choice in known.get(choice.name, ()):
                index.add(_whole(spot.scalar).span, choice)
        if not spot.parent and _lists_names(spot) and spot.scalar.text.isidentifier():
            index.add(_whole(spot.scalar).span, Symbol("value", spot.scalar.text), declares=True)


def _lists_names(spot: Spot) -> bool:
    """Whether it is an item of a list of new names, rather than a single word such as `player`."""
    before = spot.scalar.span.source.line(spot.scalar.span.line)[: spot.scalar.span.column - 1]
    is_item = before.rstrip().endswith(("[", ",", "-"))
    return is_item and (spot.keys[0], spot.keys[-1]) in (
        ("options", "from"),
        ("variables", "holds"),
        ("variables", "each"),
        ("zones", "each"),
    )


def kinds_named_at(spot: Spot) -> tuple[Kind, ...]:
    """What a key or a plain value may name, outside rules."""
    if spot.parent:
        match spot.keys:
            case ("tests", _, "options", _):
                return ("option",)
            case ("bots", "plans", _, _):
                return "action", "answer"
            case ("look", "colours" | "symbols" | "titles", _):
                return _LOOKS
            case ("look", "pips", _):
                return ("type",)
            case ("look", "rims", _):
                return ("board",)
            case ("look", "faces", _):
                return "type", "board"
        return ()
    match spot.keys:
        case ("tests", _, "variants"):
            return ("variant",)
        case ("look", "turn"):
            return ("variable",)
        case ("look", "pips", _) | ("pieces", _, "back"):
            return ("attribute",)
        case ("pieces", _, "start"):
            return ("zone",)
        case ("triggers", _, "after"):
            return ("step",) if re.match(r"do\s", spot.scalar.text) else ("action",)
        case ("zones" | "variables", *_, "each") if not _lists_names(spot):
            return "attribute", "definition"
        case ("variables", *_, "holds") if not _lists_names(spot):
            return "type", "attribute"
    return ()


def _used(spot: Spot) -> Iterator[tuple[Span, str, tuple[Kind, ...]]]:
    kinds, scalar = kinds_named_at(spot), spot.scalar
    if spot.keys[::2] == ("triggers", "after") and not spot.parent:
        words = list(words_in(scalar))
        if words[1:] and words[1].text in ("enters", "leaves"):
            yield words[0].span, words[0].text, ("type",)
            return
        scalar = words[-1] if kinds == ("step",) and words else scalar
    if spot.keys[:2] == ("look", "faces") and not spot.parent:
        for gap in GAP.finditer(scalar.text):
            yield scalar.part(*gap.span(1)).span, gap[1], ("attribute", "variable")
    elif spot.keys[:2] == ("look", "faces") and kinds:
        meanings: list[tuple[Kind, ...]] = [kinds, ("option",)]
        for word, own in zip(words_in(scalar), meanings, strict=False):
            yield word.span, word.text, own
        return
    if kinds:
        yield _whole(scalar).span, scalar.text.strip(), kinds
