"""Declares a game's variables, and says how the table is laid out before `setup`."""

from collections.abc import Iterator
from dataclasses import replace

from rulekit.language.box.inventory import is_yes, spec_of
from rulekit.language.checked.statements import (
    Change,
    Label,
    Loop,
    SetVariable,
    Statement,
)
from rulekit.language.checked.values import (
    Expr,
    Local,
    constant,
    read,
)
from rulekit.language.checker.coercion import as_list_of
from rulekit.language.checker.definitions import check_value
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.statements import fitted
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
    layout, statements = scope.layout, list[Statement]()
    holders = {
        "game": (1, types.NONE),
        "player": (layout.players, types.PLAYER),
        "piece": (len(layout.pieces), types.PIECE),
        "cell": (len(layout.places), types.PLACE),
    }
    # Lists and single values are kept apart, and each are numbered from 0.
    slots = {"lists": 0, "words": 0}
    for holder, entry in variable_entries(scope.names.game):
        name, spec = entry.key.text, spec_of(entry.value)
        size, holder_type = holders[holder]
        each = Local(holder_type)
        inner = scope.binding("player", each) if holder == "player" else scope
        held, start = spec.get("holds"), spec.get("start")
        kind = _held_type(scope, name, held) if held else None
        value = _start(inner, name, start, kind) if start else None
        kind = kind or _type_of_start(scope, entry, value)
        if sum(slots.values()) + size > limits.VARIABLE_SLOTS:
            message = f"this makes over {limits.VARIABLE_SLOTS:,} values of variables"
            give_up(scope.names.report, "too-large", entry.key.span, message)
        store = "lists" if kind.kind == "list" else "words"
        variable = Variable(name, holder, kind, slots[store], size)
        scope.names.declare_variable(variable)
        slots[store] += size
        if value is None:
            continue
        subject = None if holder == "game" else read(each, entry.key)
        statement = SetVariable(entry.key, variable, subject, fitted(scope, value, variable))
        everyone = constant(tuple(range(size)), list_of(holder_type), entry.key)
        statements.append(Loop(entry.key, Label(), [statement], each, everyone))
    return statements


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
    known = {"cell": types.PLACE, "zone": types.PLACE, **scope.layout.attributes}
    known |= dict.fromkeys(scope.layout.piece_types, types.PIECE)
    known |= {
        word: parse_type(word) for word in ("number", "yes/no", "text", "player", "piece", "place")
    }
    word = node.text.removeprefix("list of ").strip()
    found = known.get(word) or {plural(noun): kind for noun, kind in known.items()}.get(word)
    if found is None:
        advice = did_you_mean(word, known) or (
            "It may hold a number, yes/no, text, a player, a piece, a place, "
            "an attribute's values, `list of` any of these, or one of [some, names]."
        )
        return scope.error("unknown-name", node, f'a variable cannot hold "{word}"', advice).type
    return list_of(found) if node.text.startswith("list of ") else found.or_none()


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
            statements.append(
                Change(start, primitives.lay_out, (constant(owned, types.PIECES, start), places))
            )
    return statements


def _starting_places(scope: Scope, start: Node, owner: int | None) -> Expr:
    zone = scope.layout.zones.get(start.text.strip()) if isinstance(start, Scalar) else None
    if zone and zone.per_player:
        scope.names.used.add(("zones", zone.name))
        rows = zone.places if owner is None else [zone.places[owner]]
        return constant(tuple(place for row in rows for place in row), types.PLACES, start)
    if owner is not None:
        scope = scope.binding("player", constant(owner, types.PLAYER, start))
    places = check_value(scope, start, lambda inner, node: inner.check(node, types.PLACES))
    return as_list_of(scope, places, "place")
