"""Declares a game's variables, and says how the table is laid out before `setup`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle

from rulekit.language.box.inventory import is_yes, spec_of, word_at
from rulekit.language.box.teams import need_fixed_teams
from rulekit.language.box.zones import read_keys
from rulekit.language.checked.statements import (
    Change,
    Label,
    Loop,
    SetVariable,
    Statement,
)
from rulekit.language.checked.values import (
    Constant,
    Expr,
    Local,
    constant,
    read,
)
from rulekit.language.checker.assignments import fitted
from rulekit.language.checker.coercion import as_list_of, needed
from rulekit.language.checker.definitions import check_value
from rulekit.language.checker.keys import all_keys, key_type, variable_at
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.words import is_unknown_word
from rulekit.language.mistakes import give_up
from rulekit.language.syntax.parser import Syntax
from rulekit.model import limits, types
from rulekit.model.functions import parse_type
from rulekit.model.layout import Holder, Variable
from rulekit.model.types import Type, list_of
from rulekit.model.wording import did_you_mean, plural
from rulekit.reader import Entry, Mapping, Node, Scalar, Sequence
from rulekit.reader.schema.conformer import is_one_variable
from rulekit.runtime import primitives

_SECTIONS: dict[str, Holder] = {"per_player": "player", "per_piece": "piece", "per_cell": "cell"}


def variable_entries(game: Mapping) -> Iterator[tuple[Holder, Entry]]:
    for entry in game.mapping("variables"):
        if entry.key.text == "per_team" and not is_one_variable(entry.value):
            yield from (("team", inner) for inner in spec_of(entry.value))
        elif entry.key.text in _SECTIONS:
            yield from ((_SECTIONS[entry.key.text], inner) for inner in spec_of(entry.value))
        else:
            yield "game", entry


def declare_variables(scope: Scope) -> list[Statement]:
    """Adds the variables to the layout, and gives the statements that set their first values."""
    names, layout, statements = scope.names, scope.layout, list[Statement]()
    holders = {
        "game": (1, types.NONE),
        "player": (layout.players, types.PLAYER),
        "team": (layout.players, types.PLAYER),
        "piece": (len(layout.pieces), types.PIECE),
        "cell": (len(layout.places), types.PLACE),
    }
    # Lists and single values are kept apart, and each are numbered from 0.
    slots = {"lists": 0, "words": 0}
    for holder, entry in variable_entries(names.game):
        name, spec, at = entry.key.text, spec_of(entry.value), entry.key
        size, holder_type = holders[holder]
        each = Local(holder_type)
        inner = scope.binding("player", each) if holder_type == types.PLAYER else scope
        if holder == "team":
            need_fixed_teams("per_team", at.span, names.game, names.box)
        keys = _keys(scope, name, spec.get("each"))
        if keys:
            inner = inner.filtering(key := Local(key_type(keys)))
        held, start, span = spec.get("holds"), spec.get("start"), _span(scope, spec.get("from"))
        kind = _held_type(scope, name, held) if held else None
        value = _start(inner, name, start, kind) if start else None
        if span and not value and not kind:
            value = constant(span[0], types.NUMBER, at)
        kind = kind or _type_of_start(scope, entry, value)
        spelt = [f"{name}[{word}]" for word in keys.members] if keys else [name]
        if sum(slots.values()) + size * len(spelt) > limits.VARIABLE_SLOTS:
            message = f"this makes over {limits.VARIABLE_SLOTS:,} values of variables"
            give_up(names.report, "too-large", at.span, message)
        store, seen_by = "lists" if kind.of else "words", word_at(spec, "seen_by", "everyone")
        row = [
            Variable(text, holder, kind, slots[store] + number * size, size, seen_by, span)
            for number, text in enumerate(spelt)
        ]
        names.declare_variable(name, row)
        slots[store] += size * len(row)
        _check_secret(scope, row[0], entry)
        if keys:
            names.keys[row[0]] = keys
        if value is None:
            continue
        subject: Expr | None = None if holder == "game" else read(each, at)
        if keys:
            slot = variable_at(row[0], keys, read(key, at), subject, at).holder
            subject = slot and needed(slot)
        body: list[Statement] = [SetVariable(at, row[0], subject, fitted(scope, value, row[0]))]
        if keys:
            body = [Loop(at, Label(), body, key, all_keys(keys, at))]
        everyone = constant(tuple(range(size)), list_of(holder_type), at)
        statements.append(Loop(at, Label(), body, each, everyone))
    return statements


def _keys(scope: Scope, name: str, each: Node | None) -> Type | None:
    keys = each and read_keys(name, each, scope.names.game, scope.names.box)
    if not keys or not keys.members:
        return None
    scope.names.declare_keys(keys)
    scope.names.used |= {("attributes", keys.noun), ("define", keys.noun)}
    return keys


def _span(scope: Scope, node: Node | None) -> range | None:
    constants = scope.names.box.constants
    span = node and constants.value(node)
    scope.names.used |= {("options", name) for name in constants.used}
    if node and span is not None and not (isinstance(span, range) and span):
        scope.error("bad-value", node, "`from` takes a rising range of numbers, such as 0..20")
    return span if isinstance(span, range) and span else None


def _check_secret(scope: Scope, variable: Variable, entry: Entry) -> None:
    """A bot has to guess what it cannot see, and so must know what there is to guess from."""
    spec, kind = spec_of(entry.value), variable.type
    if (span := spec.get("from")) and kind.kind not in ("number", "unknown"):
        scope.error("bad-value", span, f"`from` is for numbers, but this variable holds {kind}")
    seen_by = spec.scalar("seen_by")
    if not seen_by or seen_by.text == "everyone":
        return
    if variable.holder == "game" and seen_by.text != "nobody":
        advice = "Put it under `per_player`, or write `seen_by: nobody`."
        scope.error("bad-value", seen_by, f"{entry.key.text} has no owner", advice)
    elif kind.kind == "number" and not span:
        message = f"say which numbers the secret {entry.key.text} may hold, for bots to guess from"
        scope.error("missing-key", entry.key, message, "Add a range, such as `from: 0..20`.")
    elif kind.kind in ("list", "piece", "text") or (kind.kind == "name" and not kind.members):
        advice = (
            "It may hold a yes/no, a name, a player, a place or a number. "
            "Pieces are kept secret by the zone in which they lie."
        )
        scope.error("bad-value", seen_by, f"a secret variable cannot hold {kind}", advice)


def _start(scope: Scope, name: str, node: Node, kind: Type | None) -> Expr:
    quoted = isinstance(node, Scalar) and node.quoted and not node.text.startswith("[")
    if isinstance(node, Scalar) and quoted and (kind is None or kind.kind == "text"):
        return constant(node.text, types.TEXT, node)

    def check(inner: Scope, syntax: Syntax) -> Expr:
        if kind is None and is_unknown_word(inner, syntax):
            advice = (
                f"List its names: `{name}: {{holds: [{syntax.text}, …], start: {syntax.text}}}`."
            )
            return inner.error(
                "unknown-name", syntax, f'there is nothing called "{syntax.text}"', advice
            )
        return inner.check(syntax, kind)

    return check_value(scope, node, check)


def _type_of_start(scope: Scope, entry: Entry, value: Expr | None) -> Type:
    if value is None or value.type.innermost.kind == "none":
        if isinstance(entry.value, Mapping):
            name = entry.key.text
            advice = f"Write `{name}: {{holds: player}}`, or number, piece, place or `list of …`."
            scope.error("missing-key", entry.key, f"say what the variable {name} holds", advice)
        return types.UNKNOWN
    return _widest(value.type, outermost=True)


def _widest(kind: Type, outermost: bool) -> Type:
    if kind.kind == "list":
        return list_of(_widest(kind.element, False))
    kind = replace(kind, members=()) if kind.kind == "place" else kind
    return kind.or_none(outermost and kind.kind in ("player", "piece", "place", "name"))


def _held_type(scope: Scope, name: str, node: Node) -> Type:
    if isinstance(node, Sequence):
        members = tuple(dict.fromkeys(item.text for item in node.items if isinstance(item, Scalar)))
        if not node.items:
            advice = "Name them, or write `holds: list of pieces` for a list that starts empty."
            return scope.error("bad-value", node, "this allows no names", advice).type
        scope.names.declare_names(kind := types.names(name, members))
        return kind.or_none()
    if not isinstance(node, Scalar):
        return types.UNKNOWN
    known = dict.fromkeys(("cell", "zone", "edge", "corner"), types.PLACE) | scope.layout.attributes
    known |= dict.fromkeys(scope.layout.piece_types, types.PIECE)
    known |= {
        word: parse_type(word) for word in ("number", "yes/no", "text", "player", "piece", "place")
    }
    opening = re.match(r"(?:lists? of\s+)*", node.text)
    assert opening
    word, depth = node.text[opening.end() :].strip(), opening[0].count("of")
    if depth > limits.LIST_DEPTH:
        return scope.error("too-complex", node, f"lists nest over {limits.LIST_DEPTH} deep").type
    found = known.get(word) or {plural(noun): kind for noun, kind in known.items()}.get(word)
    if found is None:
        advice = did_you_mean(word, known) or (
            "It may hold a number, yes/no, text, a player, a piece, a place, "
            "an attribute's values, `list of` any of these, or one of [some, names]."
        )
        return scope.error("unknown-name", node, f'a variable cannot hold "{word}"', advice).type
    for _ in range(depth):
        found = list_of(found)
    return found.or_none()


def place_pieces(scope: Scope) -> list[Statement]:
    layout, statements = scope.layout, list[Statement]()
    for entry in scope.names.game.mapping("pieces"):
        spec, pieces = spec_of(entry.value), layout.piece_types[entry.key.text].pieces
        start = spec.get("start")
        if start is None:
            if isinstance(entry.value, Mapping):
                advice = "Name a zone, such as `start: box`, and declare it under `zones`."
                scope.error("missing-key", entry.key, f"{entry.key.text} needs a `start`", advice)
            continue
        owners = range(layout.players) if is_yes(spec.get("per_player")) else [None]
        for owner in owners:
            owned = tuple(piece for piece in pieces if layout.own_owners[piece] == owner)
            places = _starting_places(scope, start, owner)
            arguments = constant(owned, types.PIECES, start), _sorted_by_key(scope, owned, places)
            statements.append(Change(start, primitives.lay_out, arguments))
    return statements


def _sorted_by_key(scope: Scope, pieces: tuple[int, ...], places: Expr) -> Expr:
    """In a zone with `each`, a piece starts in the place for its own value."""
    layout = scope.layout
    whole = places.value if isinstance(places, Constant) else ()
    zone = layout.zones.get(layout.places[whole[0]].group) if whole else None
    if not zone or not zone.keys or len(whole) < len(zone.keys.members):
        return places
    homes: dict[str | None, list[int]] = {}
    for place in whole:
        homes.setdefault(layout.places[place].key, []).append(place)
    own = [layout.pieces[piece] for piece in pieces]
    keys = [str(({"type": p.type.name} | p.attributes).get(zone.keys.noun)) for p in own]
    if not all(key in homes for key in keys):
        return places
    # `lay_out` goes round the places, so each piece is given its own.
    turns = {key: cycle(found) for key, found in homes.items()}
    return constant(tuple(next(turns[key]) for key in keys), types.PLACES, places.at)


def _starting_places(scope: Scope, start: Node, owner: int | None) -> Expr:
    zone = scope.layout.zones.get(start.text.strip()) if isinstance(start, Scalar) else None
    if zone and zone.per_player:
        scope.names.used.add(("zones", zone.name))
        rows = list(dict.fromkeys(zone.places)) if owner is None else [zone.places[owner]]
        return constant(tuple(place for row in rows for place in row), types.PLACES, start)
    if owner is not None:
        scope = scope.binding("player", constant(owner, types.PLAYER, start))
    places = check_value(scope, start, lambda inner, node: inner.check(node, types.PLACES))
    return as_list_of(scope, places, "place")
