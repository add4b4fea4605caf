"""The sources of loops. Each is a `Stream`, which writes its loop around the consumer's body."""

import ast
from collections.abc import Sequence

from rulekit.native import lists, prelude
from rulekit.native.calls import helper
from rulekit.native.errors import Misfit
from rulekit.native.layout import HEADER
from rulekit.native.scope import Scope
from rulekit.native.sources import names_in
from rulekit.native.targets import assign
from rulekit.native.values import WORD, Code, Consumer, Group, Known, Stream, Value


def unrolled_items(scope: Scope, value: Value) -> list[Value] | None:
    """The items of a tuple, or of a fixed list of what cannot be data."""
    if isinstance(value, Group):
        return value.items
    if isinstance(value, Known) and isinstance(value.value, tuple | list):
        return None if scope.is_data(value) else [Known(item) for item in value.value]
    return None


def stream_of(scope: Scope, value: Value) -> Stream:
    if isinstance(value, Stream):
        return value
    if isinstance(value, Known) and isinstance(value.value, range):
        bounds = value.value.start, value.value.stop, value.value.step
        return counting(scope, [Known(bound) for bound in bounds])
    if (items := unrolled_items(scope, value)) is not None:
        setup, held = scope.hold_all(items, copy=True)
        return Stream(setup, lambda consumer: " ".join(map(consumer, held)))
    setup, xs = scope.hold(scope.listed(value), copy=True)

    def produce(consumer: Consumer) -> str:
        counter = scope.body.temporary()
        body = consumer(lists.unchecked_item(xs, f"local.get {counter}"))
        return _loop(scope, counter, "i64.const 0", f"{lists.length(xs)} i64.ge_u", 1, body)

    return Stream(setup, produce)


def _loop(scope: Scope, counter: str, start: str, is_done: str, step: int, body: str) -> str:
    done, again = scope.program.label(), scope.program.label()
    return (
        f"{start} local.set {counter} block {done} loop {again} "
        f"local.get {counter} {is_done} br_if {done}\n{body} "
        f"local.get {counter} i64.const {step} i64.add local.set {counter} br {again} end end"
    )


def counting(scope: Scope, arguments: Sequence[Value]) -> Stream:
    if not 1 <= len(arguments) <= 3:
        raise Misfit("`range` takes one to three arguments")
    stride = arguments[2] if len(arguments) == 3 else Known(1)
    if not (isinstance(stride, Known) and isinstance(stride.value, int) and stride.value):
        raise Misfit("the step of a `range` must be fixed, and not 0")
    step = int(stride.value)
    bounds = arguments[:2] if len(arguments) > 1 else [Known(0), arguments[0]]
    setup, (start, stop) = scope.hold_all(bounds, copy=True)

    def produce(consumer: Consumer) -> str:
        counter = scope.body.temporary()
        is_done = f"{scope.word(stop)} {'i64.ge_s' if step > 0 else 'i64.le_s'}"
        body = consumer(Code(f"local.get {counter}", WORD, simple=True))
        return _loop(scope, counter, scope.word(start), is_done, step, body)

    return Stream(setup, produce)


def backwards(scope: Scope, value: Value) -> Value:
    if isinstance(value, Known) and unrolled_items(scope, value) is not None:
        return Known(tuple(reversed(value.value)))
    setup, xs = scope.hold(scope.listed(value), copy=True)

    def produce(consumer: Consumer) -> str:
        counter = scope.body.temporary()
        body = consumer(lists.unchecked_item(xs, f"local.get {counter}"))
        last = f"{lists.length(xs)} i64.const 1 i64.sub"
        # Unsigned, this ends both below 0 and in a list that has shrunk, as Python does.
        return _loop(scope, counter, last, f"{lists.length(xs)} i64.ge_u", -1, body)

    return Stream(setup, produce)


def numbered(scope: Scope, value: Value, start: Value) -> Value:
    fixed = isinstance(value, Known) and unrolled_items(scope, value) is not None
    if fixed and isinstance(value, Known) and isinstance(start, Known):
        return Known(tuple(enumerate(value.value, start.value)))
    source, counter = stream_of(scope, value), scope.body.temporary()
    number = Code(f"local.get {counter}", WORD, simple=True)
    step = f"{number.text} i64.const 1 i64.add local.set {counter}"
    return Stream(
        f"{source.setup} {scope.word(start)} local.set {counter}",
        lambda consumer: source.produce(lambda item: f"{consumer(Group([number, item]))} {step}"),
    )


def comprehension(scope: Scope, node: ast.ListComp | ast.GeneratorExp) -> Stream:
    outermost = stream_of(scope, scope.evaluate(node.generators[0].iter))

    def produce(consumer: Consumer) -> str:
        inner = Scope(scope.program, scope.body, scope.definition, scope)
        inner.locals = {name for clause in node.generators for name in names_in(clause.target)}
        inner.is_lazy = scope.is_lazy or isinstance(node, ast.GeneratorExp)
        inner.inlining, inner.repeats = scope.inlining, 1

        def turn(level: int, item: Value) -> str:
            clause, skip = node.generators[level], scope.program.label()
            text = f"{assign(inner, clause.target, item)} block {skip}"
            for condition in clause.ifs:
                test = inner.truth(inner.evaluate(condition))
                if test is False:
                    return f"{text} end"
                if test is not True:
                    text += f" {test} i32.eqz br_if {skip}"
            if level + 1 == len(node.generators):
                return f"{text} {consumer(inner.evaluate(node.elt))} end"
            source = stream_of(inner, inner.evaluate(node.generators[level + 1].iter))
            return f"{text} {source.setup} {source.produce(lambda x: turn(level + 1, x))} end"

        return outermost.produce(lambda item: turn(0, item))

    return Stream(outermost.setup, produce)


def list_comprehension(scope: Scope, node: ast.ListComp) -> Code:
    match node:
        case ast.ListComp(ast.Name(kept), [ast.comprehension(ast.Name(name), ast.Name(), [_])]):
            source = scope.evaluate(node.generators[0].iter)
            if kept == name and scope.is_data(source) and scope.type_of(source).base == "word":
                return _filtered(scope, node.generators[0], source)
    return lists.collect(scope, comprehension(scope, node))


def _filtered(scope: Scope, clause: ast.comprehension, source: Value) -> Code:
    """Stores every item, and moves on past those that pass, so there is no branch to mispredict."""
    setup, xs = scope.hold(scope.listed(source), copy=True)
    found, count = scope.body.temporary(), scope.body.temporary()
    inner = Scope(scope.program, scope.body, scope.definition, scope)
    inner.locals, inner.is_lazy = set(names_in(clause.target)), scope.is_lazy
    inner.inlining, inner.repeats = scope.inlining, 1

    def turn(item: Value) -> str:
        holding, held = inner.hold(inner.lower(item), copy=True)
        text = f"{holding} {assign(inner, clause.target, held)}"
        test = inner.truth(inner.evaluate(clause.ifs[0]))
        passes = f"{test} i32.const 0 i32.ne" if isinstance(test, str) else f"i32.const {test:d}"
        return (
            f"{text} local.get {found} local.get {count} i64.const 3 i64.shl i64.add i32.wrap_i64 "
            f"{held.text} i64.store offset={HEADER} "
            f"local.get {count} {passes} i64.extend_i32_u i64.add local.set {count}"
        )

    made = helper(scope, prelude.new, Known(0), lists.length(xs)).text
    items = stream_of(scope, xs)
    text = (
        f"{setup} {made} local.set {found} i64.const 0 local.set {count} {items.setup} "
        f"{items.produce(turn)} local.get {found} i32.wrap_i64 local.get {count} i64.store32 "
        f"local.get {found}"
    )
    return lists.fresh(scope, Code(text, WORD), xs.type)
