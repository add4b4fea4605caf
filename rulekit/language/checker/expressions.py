"""Checks expressions, giving each a type."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from rulekit.language.checked.values import (
    Arithmetic,
    Constant,
    Equal,
    Expr,
    In,
    Join,
    ListOf,
    Local,
    Logic,
    Not,
    Order,
    Otherwise,
    Range,
    Where,
    Without,
    constant,
    unknown,
)
from rulekit.language.checker import attributes, calls, words
from rulekit.language.checker.branches import check_alike, check_branches, check_if
from rulekit.language.checker.carried_rules import use_carried
from rulekit.language.checker.coercion import (
    as_list,
    beside,
    check_condition,
    check_one,
    contents,
    convert,
    lone,
    mismatch,
    needed,
    note_order,
    tie_breaks,
    type_for_piece,
    unify,
)
from rulekit.language.checker.filters import advise_of_hidden_it, unnamed, with_element
from rulekit.language.checker.indexes import check_index
from rulekit.language.checker.scope import Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import limits, types
from rulekit.model.functions import ANY
from rulekit.model.types import Type, Value, join, list_of

Check = Callable[[Scope, Syntax, Type | None], Expr]


def check_expression(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    names = scope.names
    names.depth += 1
    names.count(node)
    checked = _CHECKS[node.kind](scope, node, expected)
    names.depth -= 1
    if heavy := len(checked.type.innermost.members) // 100:
        # Work on a type takes longer the more names it has.
        names.count(node, heavy)
    if checked.type.depth > limits.LIST_DEPTH:
        return scope.error("too-complex", node, f"lists nest over {limits.LIST_DEPTH} deep here")
    return checked


def _number(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    if expected and expected.innermost.kind == "name" and expected.innermost.members:
        name = words.as_name(scope, node.text, node, expected)
        if name or expected.innermost.noun in scope.names.mixed:
            return name or words.no_such_name(scope, node.text, node, expected.innermost)
    if len(node.text) > 20 or int(node.text) > limits.INTEGER:
        return scope.error("number-too-large", node, f"this number is beyond ±{limits.INTEGER:,}")
    return constant(int(node.text), types.NUMBER, node)


def _list(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    hint = expected.element if expected and expected.kind == "list" else expected
    if hint is None or hint.kind == "unknown":
        hint = _shared_names(scope, node) or hint
    items = [scope.check(part, hint) for part in node.parts]
    element = types.EMPTY_LIST.element
    for item in items:
        joined = join(element, item.type)
        if joined is None and scope.in_key and (expected is None or expected.kind == "unknown"):
            return tie_breaks(scope, node, items)
        if joined is None:
            advice = "A list's elements are all of one kind."
            name = next((k for k in (element, item.type) if k.noun in scope.names.mixed), None)
            if name and "number" in (element.kind, item.type.kind):
                advice = f"For its place in the order, write position(…, every({name.noun}))."
            return mismatch(scope, item, element.certain(), advice)
        element = joined
    fixed = tuple(item.value for item in items if isinstance(item, Constant))
    if len(fixed) == len(items):
        for value in fixed:
            scope.names.count(node, _elements(value) // 10)
        return constant(fixed, list_of(element), node)
    return ListOf(list_of(element), node, tuple(items))


def _elements(value: Value) -> int:
    """Lists of named lists multiply, so what they hold counts towards the size of the rules."""
    if not isinstance(value, tuple) or not value:
        return 0
    return len(value) + (sum(map(_elements, value)) if isinstance(value[0], tuple) else 0)


def _shared_names(scope: Scope, node: Syntax) -> Type | None:
    """The set that most of a list's words are names of, if they are names at all."""
    written = [part.text.strip('"') for part in node.parts]
    if any(words.has_own_type(scope, part) for part in node.parts):
        return None
    sets = {
        id(kind): kind
        for part, word in zip(node.parts, written, strict=True)
        if part.kind != "number" and word not in scope.bound
        for kind in scope.names.sets_with(word)
    }
    votes = Counter(id(kind) for word in written for kind in scope.names.sets_with(word))
    if not sets:
        return None
    best = max(sets, key=votes.__getitem__)
    if votes[best] < len(written) and all(part.kind == "text" for part in node.parts):
        return types.TEXT
    return sets[best]


def _otherwise(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    first, second = check_branches(scope, node.parts, expected)
    if first.type.kind == second.type.kind == "place" and not first.type.optional:
        first, second = contents(first), contents(second)
    first, second, kind = unify(scope, first, second)
    if kind.kind == "flag":
        return mismatch(
            scope, first, "a value that may be none, or a list", "Conditions take `or`."
        )
    return Otherwise(kind if second.type.optional else kind.certain(), node, first, second)


def _where(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    hint = expected if expected and expected.innermost.kind == "name" else list_of(ANY)
    source = as_list(scope, scope.check(unnamed(node.parts[0]), hint))
    element = Local(source.type.element, source)
    if element.type.kind == "none":
        element.type = types.UNKNOWN
    inner = with_element(scope, node.parts[0], element)
    condition = check_condition(inner, node.parts[1])
    advise_of_hidden_it(inner, element, condition, node.parts[0])
    if source.type.is_list_of("none"):
        return source
    return Where(source.type, node, source, element, condition)


def _logic(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    parts: list[Expr] = []
    for part in node.parts:
        if node.kind == "or" and part.kind == "word" and scope.names.sets_with(part.text):
            if words.has_own_type(scope, part) or scope.check(part).type.kind != "name":
                parts.append(check_condition(scope, part))
                continue
            advice = "To allow several names, write `colour in [red, green]`."
            return mismatch(scope, scope.check(part), "a condition", advice)
        if node.kind == "or" and part.kind == "number":
            advice = "To allow several numbers, write `value in [1, 2]`."
            return mismatch(scope, scope.check(part), "a condition", advice)
        checked = check_condition(scope, part)
        parts += (
            checked.operands
            if isinstance(checked, Logic) and checked.word == node.kind
            else [checked]
        )
    return Logic(types.FLAG, node, "or" if node.kind == "or" else "and", tuple(parts))


def _not(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    return Not(types.FLAG, node, check_condition(scope, node.parts[0]))


def _compare(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    left, right = check_alike(scope, node.parts[::2])
    sign = node.parts[1].text
    if left.type.kind in ("list", "place") and right.type.kind == "number":
        return mismatch(scope, left, types.NUMBER)
    left, right, kind = unify(scope, left, right)
    if sign in ("=", "!="):
        return Equal(types.FLAG, node, left, right, sign == "=")
    if kind.innermost.kind in ("piece", "place"):
        advice = "Compare an attribute, as in `a.value < b.value`, or use count(…)."
        return mismatch(scope, left, "something with an order", advice)
    note_order(scope, left, right)
    return Order(types.FLAG, node, left, right, sign, kind)


def _in(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    item_node, items_node = node.parts
    if words.has_own_type(scope, item_node) or not words.has_own_type(scope, items_node):
        item = scope.check(item_node)
        items = scope.check(items_node, list_of(item.type))
    else:
        items = scope.check(items_node, list_of(ANY))
        item = scope.check(item_node, types.PIECE if items.type.kind == "place" else items.type.of)
    if item.type.kind == "piece" and items.type.is_list_of("place"):
        items = convert(scope, items, types.PIECES)
    items = as_list(scope, items)
    item, items = beside(item, items.type), beside(items, item.type)
    if join(item.type, items.type.element) is None:
        advice = f"It is looked for in {items.type}."
        if item.type.noun in scope.layout.attributes and items.type.is_list_of("piece"):
            advice = f"Look among that attribute's values: `{items_node.text}.{item.type.noun}`."
        mismatch(scope, item, items.type.element.certain(), advice)
    found = In(types.FLAG, node, item, items)
    return found if node.kind == "in" else Not(types.FLAG, node, found)


def _range(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    least, most = (check_one(scope, part, types.NUMBER) for part in node.parts)
    return Range(list_of(types.NUMBER), node, least, most)


def _arithmetic(scope: Scope, node: Syntax, expected: Type | None) -> Expr:
    left_node, operator, right_node = node.parts
    if operator.text not in ("+", "-"):
        left, right = (check_one(scope, part, types.NUMBER) for part in (left_node, right_node))
        return Arithmetic(types.NUMBER, node, left, right, operator.text)
    hint = expected if expected and expected.kind in ("number", "list") else None
    left = scope.check(left_node, hint)
    right = scope.check(right_node, left.type if left.type.kind != "place" else types.PIECES)
    return combine(scope, node, operator.text, left, right)


def combine(scope: Scope, at: Syntax, sign: str, left: Expr, right: Expr) -> Expr:
    """Adds or subtracts numbers, or joins lists or takes one from another."""
    if left.failed or right.failed:
        return unknown(at)
    if left.type.kind not in ("list", "place") and right.type.kind != "list":
        operands = [convert(scope, value, types.NUMBER) for value in (left, right)]
        operands = [
            mismatch(scope, v, types.NUMBER) if v.type.kind == "none" else v for v in operands
        ]
        return Arithmetic(types.NUMBER, at, needed(operands[0]), needed(operands[1]), sign)
    of_places = left.type.is_list_of("place") or right.type.is_list_of("place")
    of_places = of_places or left.type.is_list_of("none")
    left, right = (
        value
        if value.type.kind == "list"
        else (contents if value.type.kind == "place" and not of_places else lone)(value)
        for value in (left, right)
    )
    left, right, kind = unify(scope, left, right)
    if sign == "+":
        return Join(kind, at, left, right)
    return Without(left.type, at, left, right)


def _negate(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    value = check_one(scope, node.parts[0], types.NUMBER)
    if isinstance(value, Constant) and not value.failed:
        return constant(-value.value, types.NUMBER, node)
    return Arithmetic(types.NUMBER, node, constant(0, types.NUMBER, node), value, "-")


def _attribute(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    subject_node, word = node.parts
    subject = scope.check(subject_node)
    if (
        subject.type.noun == "type"
        and isinstance(subject, Constant)
        and subject.value in scope.layout.piece_types
    ):
        return type_for_piece(scope, subject)
    return attributes.attribute(scope, subject, word, node)


def _carried(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    subject, word, *arguments = node.parts
    if word.text in scope.names.functions and word.text not in scope.names.box.carried:
        advice = f"Write {word.text}({', '.join(part.text for part in (subject, *arguments))})."
        return scope.error("syntax", word, "a function stands before its values", advice)
    values = [scope.check(argument) for argument in arguments]
    return use_carried(scope, scope.check(subject, types.PIECE), word.text, values, node)


def _stray_name(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    message = "`as` names an element for a `where` or a `by`, but none follows"
    return scope.error("syntax", node, message, "To name a whole value, write `let name = value`.")


def _misplaced_set(scope: Scope, node: Syntax, _expected: Type | None) -> Expr:
    return scope.error("syntax", node, "`of` picks a set, so it can stand only under `choose`")


_CHECKS: dict[str, Check] = {
    "error": lambda _scope, node, _expected: unknown(node),
    "group": lambda scope, node, expected: replace(scope.check(node.parts[0], expected), at=node),
    "number": _number,
    "text": words.text,
    "word": words.word,
    "list": _list,
    "if": check_if,
    "otherwise": _otherwise,
    "where": _where,
    "or": _logic,
    "and": _logic,
    "not": _not,
    "compare": _compare,
    "in": _in,
    "not_in": _in,
    "range": _range,
    "arithmetic": _arithmetic,
    "negate": _negate,
    "attribute": _attribute,
    "carried": _carried,
    "index": check_index,
    "named": _stray_name,
    "call": calls.call,
    "call_by": calls.call,
    "some_of": _misplaced_set,
}
