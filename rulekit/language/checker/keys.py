"""Zones and variables with `each`, which are lists that a name picks from."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Call,
    Constant,
    Each,
    Expr,
    FixedAttribute,
    Flatten,
    Index,
    Local,
    Located,
    Read,
    Slot,
    VariableOf,
    constant,
    read,
)
from rulekit.language.checker.scope import Scope
from rulekit.model import types
from rulekit.model.layout import Variable
from rulekit.model.types import Type, list_of
from rulekit.runtime.library.lists import BUILT_IN


def key_type(keys: Type) -> Type:
    return types.NUMBER if keys.kind == "number" else keys


def all_keys(keys: Type, at: Located) -> Constant:
    values = tuple(map(int, keys.members)) if keys.kind == "number" else keys.members
    return constant(values, list_of(key_type(keys)), at)


def _position(keys: Type, key: Expr) -> Expr:
    every = all_keys(keys, key.at)
    if isinstance(key, Constant) and key.value in every.value:
        return constant(every.value.index(key.value) + 1, types.NUMBER, key.at)
    is_sure = keys.kind == "name" and key.type.members and {*key.type.members} <= {*keys.members}
    kind = types.NUMBER.or_none(key.type.optional or not is_sure)
    return Call(kind, key.at, BUILT_IN["position"], (key, every))


def variable_of(scope: Scope, variable: Variable, holder: Expr | None, at: Located) -> Expr:
    """With `each`, the list of all in its row."""
    keys = scope.names.keys.get(variable)
    if keys is None:
        kind = variable.type.or_none(bool(holder and holder.type.optional))
        return VariableOf(kind, at, variable, holder)
    every = all_keys(keys, at)
    key = Local(every.type.element, every)
    one = variable_at(variable, keys, read(key, at), holder, at)
    return Each(list_of(one.type), at, every, key, one)


def variable_at(
    first: Variable, keys: Type, key: Expr, holder: Expr | None, at: Located
) -> VariableOf:
    position = _position(keys, key)
    may_lack = position.type.optional or bool(holder and holder.type.optional)
    slot = Slot(Type("name", may_lack, noun=keys.noun), at, position, holder, first.size)
    return VariableOf(first.type.or_none(may_lack), at, first, slot)


def keys_of(scope: Scope, items: Expr) -> Type | None:
    """The keys that pick from a list, if it is such a row, or one for each of several holders."""
    match items:
        case Flatten(source=Each(body=row)):
            return keys_of(scope, row)
        case Each(source=Constant(), body=VariableOf(holder=Slot(position=Call() as found)) as one):
            key = found.arguments[0]
            is_row = isinstance(key, Read) and key.local is items.element
            return scope.names.keys[one.variable] if is_row else None
        case Read(local=Local(origin=Expr() as origin, reassigned=False)):
            return keys_of(scope, origin) if origin.type == items.type else None
        case Constant() | FixedAttribute() if items.type.is_list_of("place"):
            groups = items.type.element.members
            zone = scope.layout.zones.get(groups[0]) if len(groups) == 1 else None
            if zone and (not isinstance(items, Constant) or items.value in zone.places):
                return zone.keys
    return None


def picked(items: Expr, keys: Type, key: Expr, at: Located) -> Expr:
    match items:
        case Flatten(source=Each() as each):
            one = picked(each.body, keys, key, at)
            return replace(each, type=list_of(one.type), at=at, body=one)
        case Each(body=VariableOf(variable=first, holder=Slot(holder=holder))):
            return variable_at(first, keys, key, holder, at)
    position, element = _position(keys, key), items.type.element
    if isinstance(items, Constant) and isinstance(position, Constant):
        return constant(items.value[position.value - 1], element, at)
    has_holder = isinstance(items, FixedAttribute) and not items.subject.type.optional
    is_sure = not position.type.optional and (has_holder or isinstance(items, Constant))
    return Index(element.or_none(not is_sure), at, items, position, 1)
