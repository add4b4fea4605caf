"""Lowers the expressions that make lists or go through them."""

from collections.abc import Callable

from rulekit.compiler.facts import longest
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.engine.values import ordering
from rulekit.language.checked import Expr
from rulekit.model import limits

Visit = Callable[[str], None]
STREAMED = ("where", "each", "compact")


def visit_each(w: Writer, items: Expr, visit: Visit) -> None:
    """Writes one loop over a list, without building the list where it is a filter of another."""
    items = w.unit.rewrite(items)
    if items.op not in STREAMED or w.is_known(items):
        item = w.fresh()
        with w.loop(item, w.atom(items), longest(items, w.unit.layout), items.at):
            visit(item)
    else:
        _stream(w, items, visit)


def _stream(w: Writer, items: Expr, visit: Visit) -> None:
    def step(item: str) -> None:
        if items.op == "compact":
            with w.block(f"if {item} is not None"):
                visit(item)
            return
        w.names[items.data] = item
        if items.op == "each":
            visit(w.atom(items.args[1]))
        else:
            with w.block(f"if {w.value(items.args[1])}"):
                visit(item)

    with w.hoisting(list(items.args[1:]), [items.data]):
        visit_each(w, items.args[0], step)


def _collected(w: Writer, expr: Expr) -> str:
    found = w.store("[]")
    _stream(w, expr, lambda item: w.emit(f"{found}.append({item})"))
    return w.store(f"tuple({found})")


def _keyed(w: Writer, expr: Expr) -> str:
    function, element = expr.data
    source, key = expr.args
    keys = items = w.atom(source)
    if not (key.op == "local" and key.data is element):
        keys, item, most = w.store("[]"), w.fresh(), longest(source, w.unit.layout)
        with w.hoisting([key], [element]), w.loop(item, items, most, expr.at):
            w.names[element] = item
            w.emit(f"{keys}.append({w.value(key)})")
        keys = f"tuple({keys})"
    count_list(w, source, items)
    order = w.unit.shared(("order", key.type), lambda: ordering(key.type))
    return w.store(f"{w.unit.constant(function.call)}({keys}, {items}, {order})", expr.at)


def count_list(w: Writer, expr: Expr, items: str) -> None:
    """Counts the steps of an operation that goes through a list at the speed of Python itself."""
    most = longest(expr, w.unit.layout)
    if expr.type.depth > 1:
        w.emit(f"nested(t, {items}, {expr.type.depth})", expr.at)
    elif most is not None and most <= 1000:
        w.cost += most // 8
    else:
        w.lines += w.fuel_lines(f"len({items})", expr.at)


def _join(w: Writer, expr: Expr) -> str:
    joined = f"{w.value(expr.args[0])} + {w.value(expr.args[1])}"
    most = longest(expr, w.unit.layout)
    if most is not None and most <= min(1000, limits.LIST_LENGTH):
        return f"({joined})"
    return w.store(f"sized(t, {joined})", expr.at)


def _lone(w: Writer, expr: Expr) -> str:
    if not expr.args[0].type.optional:
        return f"({w.value(expr.args[0])},)"
    item = w.atom(expr.args[0])
    return f"(() if {item} is None else ({item},))"


def _index(w: Writer, expr: Expr) -> str:
    items, index, first = w.atom(expr.args[0]), w.atom(expr.args[1]), expr.data
    present = f"{index} is not None and " * expr.args[1].type.optional
    inside = f"{present}0 <= {index} - {first} < len({items})"
    return f"({items}[{index} - {first}] if {inside} else {blank(expr)})"


def blank(expr: Expr) -> str:
    """What stands for none in a value of this expression's type."""
    return {"list": "()", "flag": "False"}.get(expr.type.kind, "None")


def _all_contents(w: Writer, expr: Expr) -> str:
    piles = w.store("[]")
    visit_each(w, expr.args[0], lambda place: w.emit(f"{piles}.append(at[{place}])"))
    return w.store(f"flatten(t, {piles})", expr.at)


def _in(w: Writer, expr: Expr) -> str:
    item, items = w.value(expr.args[0]), w.atom(expr.args[1])
    count_list(w, expr.args[1], items)
    return f"({item} in {items})"


def _helper(name: str) -> Callable[[Writer, Expr], str]:
    return lambda w, expr: w.store(f"{name}(t, {', '.join(map(w.value, expr.args))})", expr.at)


LOWERINGS: dict[str, Callable[[Writer, Expr], str]] = {
    **dict.fromkeys(STREAMED, _collected),
    "keyed": _keyed,
    "list": lambda w, expr: tuple_of([w.value(item) for item in expr.args]),
    "lone": _lone,
    "join": _join,
    "index": _index,
    "in": _in,
    "all_contents": _all_contents,
    "range": _helper("numbers"),
    "without": _helper("without"),
    "flatten": _helper("flatten"),
}
