"""The attributes of players, pieces and places, written after a dot or bare in a filter."""

from collections.abc import Callable
from dataclasses import replace

from rulekit.language.checked.values import (
    Constant,
    Each,
    Expr,
    FixedAttribute,
    Flatten,
    Local,
    Located,
    Lookup,
    Property,
    read,
    unknown,
)
from rulekit.language.checker.carried_rules import use_carried
from rulekit.language.checker.coercion import contents, without_none
from rulekit.language.checker.keys import variable_of
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.sites import site_among, site_type
from rulekit.language.checker.teams import captain_of, one_of_each_team
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.boards import Board
from rulekit.model.layout import Holder, Layout, Zone
from rulekit.model.types import Type, Value, list_of
from rulekit.model.wording import choices_help, plural

_HOLDERS: dict[str, Holder] = {"player": "player", "piece": "piece", "place": "cell"}


def zone_type(zone: Zone) -> Type:
    place = Type("place", members=(zone.name,))
    return list_of(place) if zone.counted else place


def type_names(layout: Layout) -> Type:
    return types.names("type", tuple(layout.piece_types))


def _piece_attributes(layout: Layout) -> list[str]:
    own = [name for kind in layout.piece_types.values() for name in kind.attributes]
    return [*own, *(["value"] if any(kind.sides for kind in layout.piece_types.values()) else [])]


def _cell_attributes(scope: Scope, subject: Type) -> list[str]:
    layout, known, found = scope.layout, scope.names.attributes, list[str]()
    for name in subject.members or layout.boards:
        if (board := layout.boards.get(name)) and board not in known:
            own = [name for site in board.sites for name in layout.places[site].attributes]
            # A board whose size was refused has no sites, and its rules should raise no alarm.
            own = own or [name for name in ("number", "column", "row") if name in layout.attributes]
            known[board] = dict.fromkeys(own)
        found += known.get(board, ())
    return found


def attribute_names(scope: Scope, subject: Type) -> dict[str, None]:
    if subject.kind not in _HOLDERS:
        return {}
    key = (subject.kind, subject.members)
    if key not in scope.names.attributes:
        scope.names.attributes[key] = dict.fromkeys(_attribute_names(scope, subject))
    return scope.names.attributes[key]


def _attribute_names(scope: Scope, subject: Type) -> list[str]:
    layout = scope.layout
    found = [name for holder, name in scope.names.variables if holder == _HOLDERS[subject.kind]]
    if subject.kind == "player":
        groups: list[Zone | Board] = [*layout.zones.values(), *layout.boards.values()]
        return found + [group.name for group in groups if group.per_player]
    if subject.kind == "piece":
        return [
            *found,
            *_piece_attributes(layout),
            *scope.names.box.carried,
            "type",
            "place",
            "owner",
            "label",
        ]
    if subject.members and layout.boards.keys().isdisjoint(subject.members):
        found = []
    return [*found, *_cell_attributes(scope, subject), "empty", "owner"]


def _fixed(
    scope: Scope, subject: Expr, name: str, at: Located, kind: Type, column: Callable[[], Value]
) -> Expr:
    """An attribute that never changes, as a table by the subject's number."""
    key = (subject.type.kind, subject.type.members, name)
    if key not in scope.names.tables:
        values = tuple(map(bool, column()) if kind.kind == "flag" else column())
        scope.names.count(at, len(values) // 100)
        possible: Value = values
        if subject.type.members:
            places = scope.layout.places
            possible = [v for v, p in zip(values, places, strict=True) if p.group in key[1]]
        scope.names.tables[key] = values, kind.or_none(None in possible)
    values, kind = scope.names.tables[key]
    return FixedAttribute(kind.or_none(subject.type.optional), at, subject, name, values)


def own_attribute(scope: Scope, subject: Expr, name: str, at: Located) -> Expr:
    """`name` is one of `attribute_names` for the subject."""
    layout, kind = scope.layout, subject.type.kind
    if variable := scope.names.variables.get((_HOLDERS[kind], name)):
        scope.names.used.add(("variables", name))
        holder = captain_of(scope, subject) if variable.holder == "team" else subject
        return variable_of(scope, variable, holder, at)
    scope.names.used.add(("attributes", name))
    if kind == "player" and (board := layout.boards.get(name)) and board.per_player:
        scope.names.used.add(("boards", name))
        copies = (board.places("cell", seat) for seat in range(layout.players))
        return _fixed(scope, subject, name, at, list_of(site_type(board)), lambda: copies)
    if kind == "player":
        zone = layout.zones[name]
        scope.names.used.add(("zones", name))
        rows = zone.places if zone.counted else [row[0] for row in zone.places]
        return _fixed(scope, subject, name, at, zone_type(zone), lambda: rows)
    if name == "owner":
        always = kind == "piece" and None not in layout.own_owners
        if always:
            return _fixed(scope, subject, name, at, types.PLAYER, lambda: layout.own_owners)
        what: Property = "piece_owner" if kind == "piece" else "place_owner"
        return Lookup(types.PLAYER.or_none(), at, subject, what)
    if kind == "piece":
        return _piece_attribute(scope, subject, name, at)
    if name == "empty":
        return Lookup(types.FLAG, at, subject, "empty")
    column = (place.attributes.get(name) for place in layout.places)
    return _fixed(scope, subject, name, at, layout.attributes[name], lambda: column)


def _piece_attribute(scope: Scope, subject: Expr, name: str, at: Located) -> Expr:
    layout, optional = scope.layout, subject.type.optional
    carried = scope.names.box.carried.get(name)
    if carried and (carried.kind == "step" or carried.parameters):
        # Without its values it is its own text, which tells a blank from a rule that gives none.
        texts = (dict(piece.rules).get(name) for piece in layout.pieces)
        return _fixed(scope, subject, name, at, Type("text", True, noun=name), lambda: texts)
    if carried:
        return use_carried(scope, subject, name, [], at)
    if name == "place":
        return Lookup(types.PLACE.or_none(optional), at, subject, "place")
    if name == "label":
        return Lookup(types.TEXT.or_none(optional), at, subject, "label")
    if name == "type":
        kinds = (piece.type.name for piece in layout.pieces)
        return _fixed(scope, subject, name, at, type_names(layout), lambda: kinds)
    if name == "value" and layout.dice:
        lacking = any(not p.type.sides and p.attributes.get(name) is None for p in layout.pieces)
        return Lookup(layout.attributes[name].or_none(optional or lacking), at, subject, "value")
    column = (piece.attributes.get(name) for piece in layout.pieces)
    return _fixed(scope, subject, name, at, layout.attributes[name], lambda: column)


def attribute(scope: Scope, subject: Expr, word: Syntax, at: Located) -> Expr:
    kind, name = subject.type, word.text
    scope.note(word, "an attribute", kind)
    if kind.kind == "unknown":
        return unknown(at)
    if kind.kind == "none":
        return replace(subject, at=at)
    if kind.kind == "list":
        return _of_each(scope, subject, word, at)
    own = attribute_names(scope, kind)
    if name in own:
        return own_attribute(scope, subject, name, at)
    of_pieces = attribute_names(scope, types.PIECE) if kind.kind == "place" else {}
    if name in of_pieces:
        return _of_each(scope, contents(subject), word, at)
    if name in scope.names.excused:
        return unknown(at)
    zone = scope.layout.zones.get(name)
    advice = "Only players, pieces and places have attributes."
    advice = choices_help("attribute", name, own | of_pieces) if own else advice
    if name in ("count", "length", "size", "top", "first", "last", "score"):
        function = "count" if name in ("length", "size") else name
        advice = f"That is a function: write {function}(…)."
    elif kind.kind == "player" and (owned := _type_called(scope.layout, name)):
        advice = f"For a player's own pieces, write `every({owned}) where owner = player`."
    elif zone and zone.per_player:
        advice = f"A player's zone follows the player: `player.{name}`."
    elif kind.kind == "player" and (zone or ("game", name) in scope.names.variables):
        advice = f"There is one for the whole game. Write just `{name}`, or make it `per_player`."
    message = f'{kind} has no attribute called "{name}"'
    return scope.error("unknown-attribute", word, message, advice)


def _type_called(layout: Layout, word: str) -> str:
    return next((name for name in layout.piece_types if word in (name, plural(name))), "")


def _is_shared(scope: Scope, name: str) -> bool:
    variable, zone = scope.names.variables.get(("player", name)), scope.layout.zones.get(name)
    return variable.holder == "team" if variable else bool(zone and zone.per_team)


def _of_each(scope: Scope, items: Expr, word: Syntax, at: Located) -> Expr:
    is_attribute = word.text in attribute_names(scope, items.type.element)
    is_known = isinstance(items, Constant)
    if (is_known or not is_attribute) and (site := site_among(scope, items, word.text, at)):
        return site
    if items.type.element.kind == "none":
        return without_none(items)
    if items.type.is_list_of("player") and _is_shared(scope, word.text):
        items = one_of_each_team(scope, items)
    element = Local(items.type.element, items)
    value = attribute(scope, read(element, at), word, at)
    if value.failed:
        return value
    each = Each(list_of(value.type), at, items, element, value)
    return Flatten(value.type, at, each) if value.type.kind == "list" else each
