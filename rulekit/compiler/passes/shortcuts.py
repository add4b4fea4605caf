"""Counts, tests and picks from a list without building it, and reads attributes without a call."""

from collections.abc import Callable

from rulekit.compiler.facts import is_library_call, longest
from rulekit.compiler.lists import STREAMED, blank, visit_each
from rulekit.compiler.writer import Writer
from rulekit.engine.values import ordering
from rulekit.language.checked import Expr
from rulekit.model.types import list_of

Shortcut = Callable[[Writer, Expr], str | None]
_FEW = 24


def lower(w: Writer, expr: Expr) -> str | None:
    shortcut = _FUNCTIONS.get(is_library_call(expr)) or _OPS.get(expr.op)
    return shortcut(w, expr) if shortcut else None


def _keys(w: Writer, keyed: Expr) -> Expr:
    (source, key), element = keyed.args, keyed.data[1]
    if key.op == "local" and key.data is element:
        return source
    return w.unit.rewrite.settled(Expr("each", list_of(key.type), keyed.at, (source, key), element))


def _fold(w: Writer, items: Expr, start: str, step: str) -> str:
    """`step` is a line about the `result` so far and the next `item`."""
    result = w.store(start)
    visit_each(w, items, lambda item: w.emit(step.format(result=result, item=item)))
    return result


def _count(w: Writer, expr: Expr) -> str:
    if expr.args[0].op == "all_contents":
        return _fold(w, expr.args[0].args[0], "0", "{result} += len(at[{item}])")
    if expr.args[0].op in STREAMED:
        return _fold(w, expr.args[0], "0", "{result} += 1")
    return f"len({w.value(expr.args[0])})"


def _any(w: Writer, expr: Expr) -> str:
    keys = _keys(w, expr)
    element = keys.type.element
    if keys.op == "flatten" and element.kind != "flag" and not element.optional:
        return _fold(w, keys.args[0], "False", "if {item}: {result} = True; break")
    if element.kind == "flag":
        return _fold(w, keys, "False", "if {item}: {result} = True; break")
    if element.optional:
        return _fold(w, keys, "False", "if {item} is not None: {result} = True; break")
    if keys.op in STREAMED:
        return _fold(w, keys, "False", "{result} = True; break")
    return f"({w.value(keys)} != ())"


def _all(w: Writer, expr: Expr) -> str:
    return _fold(w, _keys(w, expr), "True", "if not {item}: {result} = False; break")


def _sum(w: Writer, expr: Expr) -> str:
    keys = _keys(w, expr)
    return _fold(w, keys, "0", "{result} += {item}" + " or 0" * keys.type.element.optional)


def _extreme(sign: str) -> Shortcut:
    def shortcut(w: Writer, expr: Expr) -> str | None:
        keys = _keys(w, expr)
        element = keys.type.element
        if element.kind not in ("number", "list") or ordering(element.certain()):
            return None
        present = "{item} is not None and " * element.optional
        step = (
            f"if {present}({{result}} is None or {{item}} {sign} {{result}}): {{result}} = {{item}}"
        )
        result = _fold(w, keys, "None", step)
        return f"({result} or ())" if element.kind == "list" else result

    return shortcut


def _end(index: int) -> Shortcut:
    def shortcut(w: Writer, expr: Expr) -> str:
        if expr.args[0].op in STREAMED:
            return _fold(
                w, expr.args[0], blank(expr), "{result} = {item}" + "; break" * (index == 0)
            )
        items = w.atom(expr.args[0])
        return f"({items}[{index}] if {items} else {blank(expr)})"

    return shortcut


def _in(w: Writer, expr: Expr) -> str | None:
    item, items = expr.args
    if items.op == "constant":
        members = w.unit.shared(("members", items.data), lambda: frozenset(items.data))
        return f"({w.value(item)} in {members})"
    if items.op == "contents" and not item.type.optional:
        return f"(where[{w.value(item)}] == {w.value(items.args[0])})"
    if items.op == "where":
        sought = w.atom(item)
        narrowed = Expr("in", expr.type, expr.at, (item, items.args[0]))
        with w.knowing({item: sought}):
            result = w.store(w.value(w.unit.rewrite.settled(narrowed)))
        with w.block(f"if {result}"):
            w.names[items.data] = sought
            w.emit(f"{result} = {w.value(items.args[1])}")
        return result
    if items.op in STREAMED:
        return _fold(w, items, "False", f"if {{item}} == {w.atom(item)}: {{result}} = True; break")
    return None


def _place_owner(w: Writer, expr: Expr) -> str | None:
    layout, place = w.unit.layout, expr.args[0]
    if (
        place.type.optional
        or not place.type.members
        or not set(place.type.members) <= layout.boards.keys()
    ):
        return None
    pile = w.store(f"at[{w.value(place)}]")
    return f"({w.unit.constant(layout.own_owners)}[{pile}[-1]] if {pile} else None)"


def _piece_owner(w: Writer, expr: Expr) -> str | None:
    layout, piece = w.unit.layout, w.atom(expr.args[0])
    own, of_place = w.unit.constant(layout.own_owners), w.unit.constant(layout.place_owners)
    owner = f"({of_place}[where[{piece}]] if {own}[{piece}] is None else {own}[{piece}])"
    return f"(None if {piece} is None else {owner})" if expr.args[0].type.optional else owner


def _joined(step: str) -> Shortcut:
    """Joins a few short lists by adding tuples."""

    def shortcut(w: Writer, expr: Expr) -> str | None:
        parts, layout = expr.args[0], w.unit.layout
        if (longest(parts, layout) or _FEW + 1) > _FEW:
            return None
        joined = _fold(w, parts, "()", step)
        w.emit(f"if len({joined}) > 1000: sized(t, {joined})", expr.at)
        w.cost += 50
        return joined

    return shortcut


def _label(w: Writer, expr: Expr) -> str | None:
    if expr.args[0].type.optional:
        return None
    piece, layout = w.atom(expr.args[0]), w.unit.layout
    dice, labels = w.unit.constant(layout.dice), w.unit.constant(layout.labels)
    return f"(t.label({piece}) if {piece} in {dice} else {labels}[{piece}])"


def _fixed(w: Writer, expr: Expr) -> str | None:
    """One lookup, in a table that also has an entry for none."""
    subject, column = expr.args[0], expr.data[1]
    if not subject.type.optional:
        return None
    missing = {"()": (), "False": False, "None": None}[blank(expr)]
    table = w.unit.shared(
        ("column", id(column)), lambda: {None: missing, **dict(enumerate(column))}
    )
    return f"{table}[{w.value(subject)}]"


_FUNCTIONS: dict[str, Shortcut] = {
    "count": _count,
    "any": _any,
    "all": _all,
    "sum": _sum,
    "min": _extreme("<"),
    "max": _extreme(">"),
    "first": _end(0),
    "last": _end(-1),
    "top": _end(-1),
}
_OPS: dict[str, Shortcut] = {
    "in": _in,
    "label": _label,
    "flatten": _joined("{result} += {item}"),
    "all_contents": _joined("{result} += at[{item}]"),
    "place_owner": _place_owner,
    "piece_owner": _piece_owner,
    "fixed": _fixed,
}
