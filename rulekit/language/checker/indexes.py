"""Checks square brackets: an element, a slice, a pick by key, or an attribute by its name."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Arithmetic,
    Call,
    Constant,
    Equal,
    Expr,
    FixedAttribute,
    Index,
    Let,
    Local,
    Lookup,
    Read,
    constant,
    read,
    unknown,
)
from rulekit.language.checker.attributes import attribute, attribute_names
from rulekit.language.checker.coercion import as_list, check_one, convert, mismatch
from rulekit.language.checker.conditionals import chain
from rulekit.language.checker.keys import key_type, keys_of, picked
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.functions import ANY
from rulekit.model.types import Type, join, list_of
from rulekit.model.wording import listed
from rulekit.reader import Scalar
from rulekit.runtime.library.lists import BUILT_IN


def check_index(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    subject, written = scope.check(node.parts[0], list_of(ANY)), node.parts[1]
    if subject.type.innermost.kind == "unknown":
        scope.check(written, types.UNKNOWN)
        return unknown(node)
    if written.kind == "range":
        return _slice(scope, node, as_list(scope, subject))
    keys = keys_of(scope, subject)
    if keys and not (
        keys.kind == "name" and written.kind == "number" and written.text not in keys.members
    ):
        key = scope.check(written, key_type(keys))
        if key.type.kind != "number" or keys.kind == "number":
            key = convert(scope, key, key_type(keys))
            return unknown(node) if key.failed else picked(subject, keys, key, node)
    has_attributes = subject.type.kind in ("piece", "player")
    index = scope.check(written, types.NAME if has_attributes else types.NUMBER)
    if index.type.kind == "name" and subject.type.innermost.kind in ("piece", "player", "place"):
        return _named_attribute(scope, node, subject, index)
    return _element(scope, node, as_list(scope, subject), convert(scope, index, types.NUMBER))


def _first_number(scope: Scope, items: Expr) -> int:
    for board in scope.layout.boards.values():
        is_own = isinstance(items, FixedAttribute) and items.name == board.name and board.per_player
        if is_own or (isinstance(items, Constant) and items.value is board.cells):
            return board.first_number
    return 1


def _element(scope: Scope, node: Syntax, items: Expr, index: Expr) -> Expr:
    if items.failed or index.failed:
        return unknown(node)
    first = _first_number(scope, items)
    _advise_of_no_order(scope, node, items, index)
    # A board whose size was refused has no cells, and so no numbers to go by.
    written = node.parts[1].text.removeprefix("-").isdigit()
    empty = isinstance(items, Constant) and items.value == ()
    if written and isinstance(index, Constant) and not empty and index.value < 1 == first:
        message = f"lists count from 1, so there is nothing at {index.value}"
        advice = "For the last element, write last(…)." if index.value < 0 else ""
        return scope.error("bad-value", index.at, message, advice)
    if (
        isinstance(index, Constant)
        and isinstance(items, Constant)
        and index.value in range(first, first + len(items.value))
    ):
        return constant(items.value[index.value - first], items.type.element, node)
    return Index(items.type.element.or_none(), node, items, index, first)


def _advise_of_no_order(scope: Scope, node: Syntax, items: Expr, index: Expr) -> None:
    """A value that comes from no expression is a player's choice, or may well be."""
    if not isinstance(items, Lookup) or scope.in_test:
        return
    zones = [scope.layout.zones.get(name) for name in items.subject.type.members]
    hands = [
        z.name for z in zones if z and z.places[0] and scope.layout.places[z.places[0][0]].is_hand
    ]
    reads = (part.local for part in index.walk() if isinstance(part, Read))
    if hands and (
        scope.in_choice or any(n.origin is None and n.type.kind == "number" for n in reads)
    ):
        message = f"this picks by position, but {hands[0]} has no order that players see"
        advice = f"Let the player choose the piece itself, or give {hands[0]} `layout: spread`."
        scope.names.report.advise("unordered-hand", node.span, message, advice)


def _slice(scope: Scope, node: Syntax, items: Expr) -> Expr:
    ends = [check_one(scope, end, types.NUMBER) for end in node.parts[1].parts]
    if items.failed or any(end.failed for end in ends):
        return unknown(node)
    if isinstance(ends[1], Constant) and ends[1].value < 0 < _first_number(scope, items):
        message = "lists count from 1, so this slice is always empty"
        return scope.error("bad-value", ends[1].at, message, "For the last few: reversed(…)[1..3].")
    if shift := 1 - _first_number(scope, items):
        by = constant(shift, types.NUMBER, node)
        ends = [Arithmetic(types.NUMBER, node, end, by, "+") for end in ends]
    return Call(items.type, node, BUILT_IN["slice"], (items, *ends))


def _named_attribute(scope: Scope, node: Syntax, subject: Expr, name: Expr) -> Expr:
    """`card[colour]`, where each colour is the name of an attribute."""
    possible = (name.value,) if isinstance(name, Constant) else name.type.members
    holder = subject.type.innermost
    known = attribute_names(scope, holder)
    if holder.kind == "place":
        known = known | attribute_names(scope, types.PIECE)
    if not possible or not all(word in known for word in possible):
        strangers = listed([word for word in possible if word not in known], "or") or "any name"
        message = f"this may be {strangers}, but {holder} has no such attribute"
        advice = "In square brackets stands a position, or a name that is also an attribute's."
        return scope.error("unknown-attribute", name.at, message, advice)
    words = [Syntax("word", Scalar(word, name.at.span), 0, len(word)) for word in possible]
    if isinstance(name, Constant):
        return attribute(scope, subject, words[0], node)
    scope.names.count(node, 3 * len(words))
    held, which = Local(subject.type, subject), Local(name.type, name)
    values = [attribute(scope, read(held, node), word, node) for word in words]
    kind = values[0].type
    for word, value in zip(possible, values, strict=True):
        if (joined := join(kind, value.type)) is None:
            advice = f"{possible[0]} and {word} must hold the same kind of value."
            return mismatch(scope, replace(value, at=name.at), kind.certain(), advice)
        kind = joined
    tests: list[Expr] = [
        Equal(types.FLAG, node, read(which, node), constant(word, name.type.certain(), node), True)
        for word in possible
    ]
    if name.type.optional:
        blank = constant({"list": (), "flag": False}.get(kind.kind), kind := kind.or_none(), node)
        values.append(blank)
    found = chain(scope, node, tests[: len(values) - 1], values, kind)
    return Let(kind, node, (held, which), (subject, name), found)
