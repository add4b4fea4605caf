"""Arithmetic, comparisons and logic."""

import ast
import operator
from collections.abc import Callable, Iterable
from typing import Any

from rulekit.native import lists, prelude
from rulekit.native.calls import helper
from rulekit.native.errors import Misfit
from rulekit.native.scope import Scope
from rulekit.native.values import FAILURE, FLOAT, WORD, Code, Group, Known, Value, after, flag

Fold = Callable[[Any, Any], Any]
# How each operator is folded, and its instructions for words and for floats.
_ARITHMETIC: dict[type, tuple[Fold, str, str]] = {
    ast.Add: (operator.add, "add", "add"),
    ast.Sub: (operator.sub, "sub", "sub"),
    ast.Mult: (operator.mul, "mul", "mul"),
    ast.Div: (operator.truediv, "", "div"),
    ast.FloorDiv: (operator.floordiv, "", ""),
    ast.Mod: (operator.mod, "", ""),
    ast.Pow: (operator.pow, "", ""),
    ast.LShift: (operator.lshift, "shl", ""),
    ast.RShift: (operator.rshift, "shr_s", ""),
    ast.BitAnd: (operator.and_, "and", ""),
    ast.BitOr: (operator.or_, "or", ""),
    ast.BitXor: (operator.xor, "xor", ""),
}
_COMPARISONS: dict[type, tuple[Fold, str, str]] = {
    ast.Eq: (operator.eq, "eq", "eq"),
    ast.NotEq: (operator.ne, "ne", "ne"),
    ast.Lt: (operator.lt, "lt_s", "lt"),
    ast.LtE: (operator.le, "le_s", "le"),
    ast.Gt: (operator.gt, "gt_s", "gt"),
    ast.GtE: (operator.ge, "ge_s", "ge"),
    ast.Is: (operator.is_, "eq", ""),
    ast.IsNot: (operator.is_not, "ne", ""),
}


def fold(function: Callable[..., Any], *arguments: Any) -> Value:
    try:
        return Known(function(*arguments))
    except (ArithmeticError, ValueError, TypeError):
        return FAILURE  # CPython raises there too, but only if it gets there.


def arithmetic(scope: Scope, sign: type, left: Value, right: Value) -> Value:
    if sign not in _ARITHMETIC:
        raise Misfit("this operator is not in the dialect")
    folded, on_words, on_floats = _ARITHMETIC[sign]
    # Each sum of lists must be a list of its own, which its holder may change.
    if isinstance(left, Known) and isinstance(right, Known) and not _is_list(left, right):
        return fold(folded, left.value, right.value)
    first, second = scope.lower(left), scope.lower(right)
    if first.type.depth or second.type.depth:
        if sign is ast.Add:
            return lists.concatenate(scope, first, second)
        if sign is ast.Mult and first.type.depth:
            return lists.repeat(scope, first, second)
        raise Misfit("this operator is not for lists")
    if first.type.is_float or second.type.is_float or sign is ast.Div:
        if not on_floats:
            raise Misfit("this operator is not for floats")
        first, second = scope.convert(first, FLOAT), scope.convert(second, FLOAT)
        if sign is ast.Div:
            setup, second = scope.hold(second)
            second = after(f"{setup}{second.text} f64.const 0 f64.eq br_if $fail", second)
        return Code(f"{first.text} {second.text} f64.{on_floats}", FLOAT)
    constant = right.value if isinstance(right, Known) else None
    if sign in (ast.FloorDiv, ast.Mod):
        return Code(_division(scope, sign is ast.Mod, first, second, constant), WORD)
    if sign in (ast.LShift, ast.RShift) and constant not in range(64):
        return Code(_long_shift(scope, sign is ast.LShift, first, second), WORD)
    if not on_words:
        raise Misfit("this operator is only for fixed values")
    return Code(f"{first.text} {second.text} i64.{on_words}", WORD)


def _is_list(left: Known, right: Known) -> bool:
    return isinstance(left.value, list) or isinstance(right.value, list)


def _division(scope: Scope, modulo: bool, left: Code, right: Code, constant: int | None) -> str:
    """WebAssembly rounds towards zero, and Python downwards. Both stop at a divisor of zero."""
    positive = constant is not None and 0 < constant < 1 << 63
    if constant and positive and constant.bit_count() == 1:
        if modulo:
            return f"{left.text} i64.const {constant - 1} i64.and"
        return f"{left.text} i64.const {constant.bit_length() - 1} i64.shr_s"
    first, left = scope.hold(left)
    second, right = scope.hold(right)
    a, b, rest = left.text, right.text, scope.body.temporary()
    if positive:
        sign = f"{a} i64.const 63 i64.shr_s"
        quotient = f"{a} {sign} i64.xor {b} i64.div_u {sign} i64.xor"
        return first + second + (f"{a} {quotient} {b} i64.mul i64.sub" if modulo else quotient)
    inexact = (
        f"local.get {rest} i64.const 0 i64.ne "
        f"local.get {rest} {b} i64.xor i64.const 0 i64.lt_s i32.and"
    )
    if modulo:
        adjustment = f"{b} i64.const 0 {inexact} select"
        return f"{first}{second}{a} {b} i64.rem_s local.tee {rest} {adjustment} i64.add"
    return (
        f"{first}{second}{a} {b} i64.div_s local.tee {rest} "
        f"{a} local.get {rest} {b} i64.mul i64.sub local.set {rest} "
        f"{inexact} i64.extend_i32_u i64.sub"
    )


def _long_shift(scope: Scope, leftwards: bool, left: Code, right: Code) -> str:
    """WebAssembly takes the count modulo 64, and Python does not."""
    setup, count = scope.hold(right)
    start = f"{left.text} {setup}{count.text} i64.const 0 i64.lt_s br_if $fail {count.text}"
    short = f"{count.text} i64.const 64 i64.lt_s select"
    if leftwards:
        return f"{start} i64.shl i64.const 0 {short}"
    return f"{start} i64.const 63 {short} i64.shr_s"


def negation(scope: Scope, value: Value) -> Value:
    test = scope.truth(value)
    return Known(not test) if isinstance(test, bool) else flag(f"{test} i32.eqz")


def logic(scope: Scope, conjunction: bool, operands: Iterable[Value]) -> Value:
    """`and` or `or`. No operand is asked for after a fixed one that settles the answer."""
    tests = []
    for operand in operands:
        test = scope.truth(operand)
        if isinstance(test, str):
            tests.append(test)
        elif test != conjunction:
            if not tests:
                return Known(test)
            tests.append(f"i32.const {int(test)}")
            break
    if not tests:
        return Known(conjunction)
    opening = " if (result i32) " if conjunction else " if (result i32) i32.const 1 else "
    closing = " else i32.const 0 end" if conjunction else " end"
    return flag(opening.join(tests) + closing * (len(tests) - 1))


def comparison(scope: Scope, sign: type, left: Value, right: Value) -> Value:
    if sign is ast.In:
        return _membership(scope, left, right)
    if sign is ast.NotIn:
        return negation(scope, _membership(scope, left, right))
    folded, on_words, on_floats = _COMPARISONS[sign]
    if isinstance(left, Known) and isinstance(right, Known):
        return fold(folded, left.value, right.value)
    equality = on_words in ("eq", "ne")
    for none, other in ((right, left), (left, right)):
        if equality and isinstance(none, Known) and none.value is None:
            return _none_test(scope, on_words, none, other)
    first, second = scope.lower(left), scope.lower(right)
    if not on_floats and not any(
        isinstance(side, Known) and isinstance(side.value, bool) for side in (left, right)
    ):
        raise Misfit("`is` only compares with None, True or False")
    if first.type.depth or second.type.depth:
        kind = lists.common_type(first.type, second.type)
        if equality:
            same = flag(f"{helper(scope, prelude.equal, first, second, kind).text} i32.wrap_i64")
            return same if on_words == "eq" else negation(scope, same)
        order = helper(scope, prelude.compare, first, second, kind)
        return flag(f"{order.text} i64.const 0 i64.{on_words}")
    if first.type.is_float or second.type.is_float:
        first, second = scope.convert(first, FLOAT), scope.convert(second, FLOAT)
        return flag(f"{first.text} {second.text} f64.{on_floats or on_words}")
    return flag(f"{first.text} {second.text} i64.{on_words}")


def _none_test(scope: Scope, instruction: str, none: Known, other: Value) -> Value:
    answer = instruction == "ne"
    if not isinstance(other, Code):
        return Known(answer)
    if other.type.is_float or (other.type.depth and not other.type.holes & 1):
        return Known(answer) if other.simple else flag(f"{other.text} drop i32.const {int(answer)}")
    return flag(f"{other.text} {scope.word(none)} i64.{instruction}")


def _membership(scope: Scope, value: Value, among: Value) -> Value:
    if isinstance(among, Known):
        if isinstance(value, Known):
            return fold(operator.contains, among.value, value.value)
        if isinstance(among.value, tuple | list) and len(among.value) <= 4:
            among = Group([Known(member) for member in among.value])
    setup, (value, among) = scope.hold_all([value, among])
    if isinstance(among, Group):
        tests = (comparison(scope, ast.Eq, value, member) for member in among.items)
        found = logic(scope, False, tests)
    else:
        xs = scope.listed(among)
        position = helper(scope, prelude.find, xs, *lists.sought(scope, xs, value))
        found = flag(f"{position.text} i64.const 0 i64.ge_s")
    return after(setup, scope.lower(found)) if setup else found
