"""Statements, from syntax to instructions."""

import ast
from collections.abc import Callable
from typing import Any

from rulekit.native import streams, targets
from rulekit.native.calls import Closure
from rulekit.native.errors import Misfit
from rulekit.native.scope import Loop, Scope
from rulekit.native.sources import assigned_in
from rulekit.native.values import FAILURE, WORD, Code, Known, Stream, Value, wrapped


def run(scope: Scope, body: list[ast.stmt]) -> str:
    parts = []
    for node in body:
        scope.body.begin_statement()
        try:
            if not (rule := _RULES.get(type(node))):
                raise Misfit("this is not in the dialect")
            parts.append(rule(scope, node))
        except Misfit as cause:
            raise scope.definition.refusal(node, cause) from None
        scope.body.end_statement()
        if scope.ended:
            break
    return "\n".join(parts)


def _leave(scope: Scope, text: str) -> str:
    scope.ended = True
    return text


def _assignment(scope: Scope, node: ast.Assign) -> str:
    value = scope.evaluate(node.value)
    written = node.value.left if isinstance(node.value, ast.BinOp) else node.value
    if isinstance(value, Code) and value.type.base == "blank" and isinstance(written, ast.List):
        # Without an annotation `[]` holds words, so that a wrong guess is refused.
        target = node.targets[0]
        if isinstance(target, ast.Name) and scope.is_untyped(target.id):
            value = value.typed(value.type._replace(base="word"))
    if len(node.targets) == 1:
        return targets.assign(scope, node.targets[0], value)
    setup, (value,) = scope.hold_all([value], copy=True)
    return setup + " ".join([targets.assign(scope, target, value) for target in node.targets])


def _annotated(scope: Scope, node: ast.AnnAssign) -> str:
    return targets.assign(scope, node.target, scope.evaluate(node.value)) if node.value else ""


def _expression(scope: Scope, node: ast.Expr) -> str:
    match node.value:
        case ast.Yield(item) if scope.consumer:
            return scope.consumer(_yielded(scope, scope.evaluate(item) if item else Known(None)))
        case ast.YieldFrom(source) if consumer := scope.consumer:
            stream = streams.stream_of(scope, scope.evaluate(source))
            return f"{stream.setup} {stream.produce(lambda x: consumer(_yielded(scope, x)))}"
    value = scope.evaluate(node.value)
    if value is FAILURE:
        return _leave(scope, FAILURE.text)
    return "" if isinstance(value, Known) else f"{scope.lower(value).text} drop"


def _yielded(scope: Scope, value: Value) -> Value:
    """An item takes the annotated type, so that all the yields of a generator agree."""
    hint = scope.definition.result
    if not (hint.is_data and hint.depth and scope.is_data(value)):
        return value
    wanted = hint.type(scope.bindings).item
    if wanted.base == "blank" or scope.type_of(value).depth > wanted.depth:
        return value
    return scope.convert(value, wanted)


def _return(scope: Scope, node: ast.Return) -> str:
    if scope.consumer:
        return _leave(scope, f"br {scope.exit}")
    value = scope.evaluate(node.value) if node.value else Known(None)
    return _leave(scope, f"{scope.convert(value, scope.result).text} br {scope.exit}")


def _if(scope: Scope, node: ast.If) -> str:
    # An `elif` chain is a loop here, since it may be longer than Python can recurse.
    parts, all_ended = [], True
    body: list[ast.stmt] = [node]
    while len(body) == 1 and isinstance(link := body[0], ast.If):
        scope.body.begin_statement()
        test = scope.truth(scope.evaluate(link.test))
        scope.body.end_statement()
        body = link.body if test is True else link.orelse
        if isinstance(test, str):
            with scope.branch():
                parts.append(f"{test} if\n{scope.run(link.body)}")
            all_ended &= scope.ended
    if not parts:
        return scope.run(body)
    with scope.branch():
        otherwise = f" else\n{scope.run(body)}" if body else ""
    scope.ended &= all_ended
    return " else ".join(parts) + otherwise + " end" * len(parts)


def _new_loop(scope: Scope, node: ast.For | ast.While) -> Loop:
    if node.orelse:
        raise Misfit("a loop has no `else` in the dialect")
    return Loop(scope.program.label(), scope.program.label())


def _while(scope: Scope, node: ast.While) -> str:
    loop = _new_loop(scope, node)
    scope.forget(assigned_in(node.body))
    test = scope.truth(scope.evaluate(node.test))
    if test is False:
        return ""
    check = "" if test is True else f"{test} i32.eqz br_if {loop.exit}"
    scope.loops.append(loop)
    with scope.branch():
        match node.body:
            case [ast.Match(ast.Name(subject)) as dispatch] if test is True:
                loop.subject = subject
                body = _match(scope, dispatch, loop)
            case _:
                body = scope.run(node.body)
    scope.loops.pop()
    scope.ended = test is True and not loop.broken
    return f"block {loop.exit} loop {loop.next} {check}\n{body} br {loop.next} end end"


def _for(scope: Scope, node: ast.For) -> str:
    source, loop = scope.evaluate(node.iter), _new_loop(scope, node)
    fixed_items = streams.unrolled_items(scope, source) if isinstance(source, Known) else None
    stream = Stream("", lambda _: "") if fixed_items else streams.stream_of(scope, source)
    scope.forget(assigned_in([node]))

    def turn(item: Value) -> str:
        loop.continued = False
        scope.loops.append(loop)
        scope.repeats += 1
        with scope.branch():
            text = f"{targets.assign(scope, node.target, item)}\n{scope.run(node.body)}"
        scope.repeats -= 1
        scope.loops.pop()
        return f"block {loop.next} {text} end" if loop.continued else text

    parts, stopped = [stream.setup, f"block {loop.exit}", stream.produce(turn)], False
    for item in fixed_items or ():
        parts.append(turn(item))
        if stopped := scope.ended and not loop.continued:
            break
    scope.ended = stopped and not loop.broken
    return " ".join([*parts, "end"])


def _break(scope: Scope, node: ast.Break) -> str:
    scope.loops[-1].broken = True
    return _leave(scope, f"br {scope.loops[-1].exit}")


def _continue(scope: Scope, node: ast.Continue | None = None) -> str:
    loop = scope.loops[-1]
    loop.continued = True
    following = scope.known.get(loop.subject)
    if isinstance(following, Known) and following.value in loop.ahead:
        return _leave(scope, f"br {loop.ahead[following.value]}")
    return _leave(scope, f"br {loop.next}")


def _case_values(scope: Scope, pattern: ast.pattern) -> list[int] | None:
    """None for the case that takes everything."""
    match pattern:
        case ast.MatchAs(None, None):
            return None
        case ast.MatchSingleton(None):
            return [wrapped(None)]
        case ast.MatchOr(patterns):
            choices = [_case_values(scope, inner) for inner in patterns]
            return None if None in choices else [x for choice in choices for x in choice or ()]
        case ast.MatchValue(node):
            value = scope.evaluate(node)
            if isinstance(value, Known) and isinstance(value.value, int):
                return [wrapped(value.value)]
    raise Misfit("a case must be whole numbers or `_`")


def _match(scope: Scope, node: ast.Match, loop: Loop | None = None) -> str:
    """If it is all of a loop, a case that picks a later one branches straight to it."""
    subject, done = scope.evaluate(node.subject), scope.program.label()
    cases = {scope.program.label(): case for case in node.cases}
    labels: dict[int, str] = {}
    default = done
    owned: dict[str, list[int]] = {}
    for label, case in cases.items():
        if case.guard:
            raise Misfit("a case has no guard in the dialect")
        values = _case_values(scope, case.pattern)
        default = label if values is None else default
        owned[label] = [x for x in values or () if labels.setdefault(x, label) == label]
    setup, word = scope.hold(scope.convert(subject, WORD))
    if isinstance(subject, Known):
        chosen = cases.get(labels.get(wrapped(subject.value), default))
        return scope.run(chosen.body) if chosen else ""
    parts = [setup, *(f"block {label}" for label in [done, *reversed(cases)])]
    parts.append(_dispatch(word.text, labels, default))
    all_ended = default != done
    if loop:
        loop.ahead = labels
    for label, case in cases.items():
        for value in owned[label]:
            labels.pop(value, None)  # From here on, this case lies behind.
        with scope.branch():
            parts += ["end\n", scope.run(case.body)]
            if not scope.ended:
                parts.append(_continue(scope) if loop else f"br {done}")
        all_ended &= scope.ended
    scope.ended = all_ended
    return " ".join([*parts, "end"])


def _dispatch(word: str, labels: dict[int, str], default: str) -> str:
    low, high = min(labels, default=0), max(labels, default=0)
    if high - low > 8 * len(labels) + 64:
        tests = (f"{word} i64.const {x} i64.eq br_if {label}" for x, label in labels.items())
        return f"{' '.join(tests)} br {default}"
    table = " ".join(labels.get(value, default) for value in range(low, high + 1))
    position = f"{word} i64.const {low} i64.sub"
    # `br_table` sees only the low half of a word.
    return (
        f"{position} i32.wrap_i64 i32.const -1 {position} i64.const {high - low} i64.le_u select "
        f"br_table {table} {default}"
    )


def _try(scope: Scope, node: ast.Try) -> str:
    """Native code gives up where CPython would raise, so `finally` simply comes next."""
    leaving = (ast.Return, ast.Yield, ast.YieldFrom)
    if node.handlers or any(isinstance(inner, leaving) for inner in ast.walk(node)):
        raise Misfit("a `try` may have only a `finally`, and must run to its end")
    return scope.run(node.body + node.finalbody)


def _nested_function(scope: Scope, node: ast.FunctionDef) -> str:
    return scope.assign(node.name, Known(Closure(scope.definition.nested(node), scope)))


_RULES: dict[type, Callable[[Scope, Any], str]] = {
    ast.Assign: _assignment,
    ast.AnnAssign: _annotated,
    ast.AugAssign: targets.update,
    ast.Delete: lambda scope, node: " ".join([targets.delete(scope, x) for x in node.targets]),
    ast.Expr: _expression,
    ast.Return: _return,
    ast.Raise: lambda scope, node: _leave(scope, FAILURE.text),
    ast.If: _if,
    ast.While: _while,
    ast.For: _for,
    ast.Break: _break,
    ast.Continue: _continue,
    ast.Match: _match,
    ast.Try: _try,
    ast.FunctionDef: _nested_function,
    **dict.fromkeys((ast.Pass, ast.Assert, ast.Nonlocal), lambda scope, node: ""),
}
