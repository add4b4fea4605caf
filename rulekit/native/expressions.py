"""Expressions, from syntax to values."""

import ast
import operator
import typing
from collections.abc import Callable, Iterator
from types import FunctionType, MethodType
from typing import Any

from rulekit.native import dialect, lists, operators, primitives, records, streams
from rulekit.native.calls import Closure, call
from rulekit.native.errors import Misfit
from rulekit.native.hints import read_hint
from rulekit.native.prelude import Instruction
from rulekit.native.scope import Scope
from rulekit.native.values import FAILURE, Code, Group, Known, Value, after, join


def evaluate(scope: Scope, node: ast.expr) -> Value:
    try:
        if rule := _RULES.get(type(node)):
            return rule(scope, node)
        raise Misfit("this is not in the dialect")
    except Misfit as cause:
        raise scope.definition.refusal(node, cause) from None


def _attribute_of(scope: Scope, owner: Value, name: str) -> Value:
    if owner is FAILURE:
        return FAILURE
    if not isinstance(owner, Known):
        raise Misfit("only records and fixed values have attributes")
    if isinstance(owner.value, dialect.Record):
        return records.read_field(scope, owner.value, name)
    try:
        return Known(getattr(owner.value, name))
    except AttributeError as error:
        raise Misfit(error) from None


def _subscript(scope: Scope, node: ast.Subscript) -> Value:
    owner = scope.evaluate(node.value)
    if not isinstance(part := node.slice, ast.Slice):
        return lists.item(scope, owner, scope.evaluate(part))
    ends = [scope.evaluate(end) if end else None for end in (part.lower, part.upper, part.step)]
    if isinstance(owner, Known) and not scope.is_data(owner):
        fixed = [end and end.value for end in ends if isinstance(end, Known | None)]
        if len(fixed) == len(ends):
            return operators.fold(operator.getitem, owner.value, slice(*fixed))
    if ends == [None, None, Known(-1)]:
        return lists.backwards(scope, owner)
    if part.step:
        raise Misfit("the only slice with a step is [::-1]")
    return lists.cut(scope, owner, ends[0], ends[1])


def _binary(scope: Scope, node: ast.BinOp) -> Value:
    # A long sum leans to the left, and a loop spares it Python's limit on recursion.
    chain = [node]
    while isinstance(chain[-1].left, ast.BinOp):
        chain.append(chain[-1].left)
    match chain[-1]:
        case ast.BinOp(ast.List([item]), ast.Mult(), times) if not isinstance(item, ast.Starred):
            value: Value = lists.filled(scope, scope.evaluate(item), scope.evaluate(times))
            chain.pop()
        case innermost:
            value = scope.evaluate(innermost.left)
    for link in reversed(chain):
        value = operators.arithmetic(scope, type(link.op), value, scope.evaluate(link.right))
    return value


def _unary(scope: Scope, node: ast.UnaryOp) -> Value:
    value = scope.evaluate(node.operand)
    if isinstance(node.op, ast.Not):
        return operators.negation(scope, value)
    if isinstance(node.op, ast.Invert):
        return operators.arithmetic(scope, ast.BitXor, value, Known(-1))
    if scope.type_of(value).depth:
        raise Misfit("this operator is not for lists")
    sign = -1 if isinstance(node.op, ast.USub) else 1
    return operators.arithmetic(scope, ast.Mult, value, Known(sign))


def _comparison(scope: Scope, node: ast.Compare) -> Value:
    left = scope.evaluate(node.left)
    if len(node.ops) == 1:
        right = scope.evaluate(node.comparators[0])
        return operators.comparison(scope, type(node.ops[0]), left, right)

    def links(left: Value) -> Iterator[Value]:
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            setup, (left, right) = scope.hold_all([left, scope.evaluate(operand)])
            link = operators.comparison(scope, type(sign), left, right)
            yield after(setup, scope.lower(link)) if setup else link
            left = right

    return operators.logic(scope, True, links(left))


def _logic(scope: Scope, node: ast.BoolOp) -> Value:
    return operators.logic(scope, isinstance(node.op, ast.And), map(scope.evaluate, node.values))


def _conditional(scope: Scope, node: ast.IfExp) -> Value:
    test = scope.truth(scope.evaluate(node.test))
    if isinstance(test, bool):
        return scope.evaluate(node.body if test else node.orelse)
    yes, no = scope.lower(scope.evaluate(node.body)), scope.lower(scope.evaluate(node.orelse))
    kind = join(yes.type, no.type)
    yes, no = scope.convert(yes, kind), scope.convert(no, kind)
    if yes.simple and no.simple and not scope.definition.shared:
        text = f"{yes.text} {no.text} {test} select"
    else:
        text = f"{test} if (result {kind.wasm}) {yes.text} else {no.text} end"
    return Code(text, kind, resident=yes.resident and no.resident)


def _tuple(scope: Scope, node: ast.Tuple) -> Value:
    items = [scope.evaluate(item) for item in node.elts]
    fixed = tuple(item.value for item in items if isinstance(item, Known))
    return Known(fixed) if len(fixed) == len(items) else Group(items)


def _display(scope: Scope, node: ast.List) -> Value:
    parts: list[Value] = []
    plain: list[Value] = []
    for item in node.elts:
        if isinstance(item, ast.Starred):
            # A copy, since a later item may change the list.
            spread = primitives.primitive(scope, list, [scope.evaluate(item.value)])
            parts += [lists.display(scope, plain), spread] if plain else [spread]
            plain = []
        else:
            plain.append(scope.evaluate(item))
    if plain or not parts:
        parts.append(lists.display(scope, plain))
    whole = parts[0]
    for part in parts[1:]:
        whole = lists.concatenate(scope, whole, part)
    return whole


def _call(scope: Scope, node: ast.Call) -> Value:
    if isinstance(node.func, ast.Attribute):
        owner, name = scope.evaluate(node.func.value), node.func.attr
        if scope.is_data(owner) and not (isinstance(owner, Known) and owner.value is None):
            return _method(scope, node, owner, name)
        callee = _attribute_of(scope, owner, name)
    else:
        callee = scope.evaluate(node.func)
    if callee is FAILURE:
        return FAILURE
    if not isinstance(callee, Known):
        raise Misfit("only a fixed function can be called")
    function = callee.value
    if function is typing.cast and len(node.args) == 2:
        return scope.evaluate(node.args[1])
    bound: list[Value] = []
    if isinstance(function, MethodType):
        bound, function = [Known(function.__self__)], function.__func__
    if _never_returns(function):
        return FAILURE
    return _apply(scope, function, bound + _arguments(scope, node))


def _apply(scope: Scope, function: Any, arguments: list[Value]) -> Value:
    if isinstance(function, Instruction):
        text = function.template.format(*map(scope.word, arguments))
        return Code(text, function.result) if function.result else lists.effect(text)
    if hasattr(function, "host_writes"):
        return records.host_call(scope, function, arguments)
    if function not in (dialect.save, dialect.load) and (
        isinstance(function, FunctionType | Closure) or hasattr(function, "remembered_sizes")
    ):
        return call(scope, function, arguments)
    return primitives.primitive(scope, function, arguments)


def _arguments(scope: Scope, node: ast.Call) -> list[Value]:
    if node.keywords:
        raise Misfit("arguments must be positional")
    return [scope.evaluate(argument) for argument in node.args]


def _method(scope: Scope, node: ast.Call, owner: Value, name: str) -> Value:
    arguments = _arguments(scope, node)
    if name in ("bit_count", "bit_length") and not arguments:
        return primitives.word_method(scope, owner, name)
    match node.func, name, arguments:
        case ast.Attribute(ast.Name(local)), "append" | "insert" | "extend", [*_, added]:
            owner = _refined(scope, local, added, name == "extend") or owner
    return lists.method(scope, owner, name, arguments)


def _refined(scope: Scope, name: str, added: Value, is_list: bool) -> Value | None:
    """A copy of an empty constant shows what it holds only when something is added to it."""
    owner = scope.owner(name)
    variable = owner.variables.get(name) if owner else None
    if not (variable and variable.type.base == "blank" and scope.is_data(added)):
        return None
    kind = scope.type_of(added)
    variable.type = join(variable.type, kind if is_list else kind.listed)
    return scope.read(name)


def _never_returns(function: object) -> bool:
    if not isinstance(function, FunctionType):
        return False
    annotation = function.__annotations__.get("return")
    if isinstance(annotation, str):
        return read_hint(annotation, function.__globals__).kind == "never"
    return annotation is typing.NoReturn or annotation is typing.Never


_RULES: dict[type, Callable[[Scope, Any], Value]] = {
    ast.Constant: lambda scope, node: Known(node.value),
    ast.Name: lambda scope, node: scope.read(node.id),
    ast.Attribute: lambda scope, node: _attribute_of(scope, scope.evaluate(node.value), node.attr),
    ast.Subscript: _subscript,
    ast.BinOp: _binary,
    ast.UnaryOp: _unary,
    ast.Compare: _comparison,
    ast.BoolOp: _logic,
    ast.IfExp: _conditional,
    ast.Tuple: _tuple,
    ast.List: _display,
    ast.ListComp: streams.list_comprehension,
    ast.GeneratorExp: streams.comprehension,
    ast.Call: _call,
}
