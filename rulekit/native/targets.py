"""Whatever can stand on the left of an assignment, or after `del`."""

import ast

from rulekit.native import lists, operators, records
from rulekit.native.errors import Misfit
from rulekit.native.scope import Scope
from rulekit.native.values import Group, Known, Value


def assign(scope: Scope, target: ast.expr, value: Value) -> str:
    match target:
        case ast.Name(name):
            return scope.assign(name, value)
        case ast.Attribute(owner, name):
            return records.write_field(scope, scope.evaluate(owner), name, value)
        case ast.Subscript(owner, ast.Slice(None, None, None)):
            return lists.replace_all(scope, scope.evaluate(owner), value)
        case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
            return lists.set_item(scope, scope.evaluate(owner), scope.evaluate(index), value)
        case ast.Tuple(targets) | ast.List(targets):
            setup, values = _unpacked(scope, value, len(targets))
            pairs = zip(targets, values, strict=True)
            return setup + " ".join([assign(scope, one, part) for one, part in pairs])
    raise Misfit("this cannot be assigned")


def _unpacked(scope: Scope, value: Value, count: int) -> tuple[str, list[Value]]:
    setup = ""
    if isinstance(value, Group):
        parts = value.items
    elif isinstance(value, Known) and isinstance(value.value, tuple | list):
        parts = [Known(part) for part in value.value]
    else:
        setup, xs = scope.hold(scope.listed(value))
        setup += f"{lists.length(xs)} i64.const {count} i64.ne br_if $fail "
        parts = [lists.unchecked_item(xs, f"i64.const {position}") for position in range(count)]
    if len(parts) != count:
        raise Misfit("the two sides differ in length")
    copying, held = scope.hold_all(parts, copy=True)
    return setup + copying, held


def update(scope: Scope, node: ast.AugAssign) -> str:
    target, setup = node.target, ""
    place: list[Value] = []
    if isinstance(target, ast.Subscript):
        setup, place = scope.hold_all([scope.evaluate(target.value), scope.evaluate(target.slice)])
        old = lists.item(scope, *place)
    else:
        old = scope.evaluate(target)
    operand = scope.evaluate(node.value)
    if scope.type_of(old).depth:
        if not isinstance(node.op, ast.Add):
            raise Misfit("only += changes a list in place")
        return f"{setup}{lists.method(scope, old, 'extend', [operand]).text} drop"
    new = operators.arithmetic(scope, type(node.op), old, operand)
    if place:
        return setup + lists.set_item(scope, place[0], place[1], new)
    return assign(scope, target, new)


def delete(scope: Scope, target: ast.expr) -> str:
    match target:
        case ast.Subscript(owner, ast.Slice(low, high, None)):
            xs = scope.evaluate(owner)
            start, stop = (scope.evaluate(end) if end else None for end in (low, high))
            return lists.delete_slice(scope, xs, start, stop)
        case ast.Subscript(owner, index):
            popped = lists.method(scope, scope.evaluate(owner), "pop", [scope.evaluate(index)])
            return f"{popped.text} drop"
    raise Misfit("only an item or a slice can be deleted")
