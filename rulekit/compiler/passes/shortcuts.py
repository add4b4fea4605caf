"""Counts, tests and picks from a list without building it, and reads attributes without a call."""

from collections.abc import Callable
from contextlib import nullcontext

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
        key = w.unit.shared(("order", element.certain()), lambda: ordering(element.certain()))
        new, old = (
            ("{item}", "{result}") if key == "None" else (key + "({item})", key + "({result})")
        )
        present = "{item} is not None and " * element.optional
        step = f"if {present}({{result}} is None or {new} {sign} {old}): {{result}} = {{item}}"
        result = _fold(w, keys, "None", step)
        return result if blank(expr) == "None" else f"({result} or {blank(expr)})"

    return shortcut


def _end(index: int) -> Shortcut:
    def shortcut(w: Writer, expr: Expr) -> str:
        if expr.args[0].op in STREAMED:
            return _fold(
                w, expr.args[0], blank(expr), "{result} = {item}" + "; break" * (index == 0)
            )
        first_use, items = w.share(w.value(expr.args[0]))
        return f"({items}[{index}] if {first_use} else {blank(expr)})"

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
    if place.type.optional:
        return None
    name = w.atom(place)
    first_use, pile = w.share(f"at[{name}]")
    of_cell = f"({w.unit.constant(layout.own_owners)}[{pile}[-1]] if {first_use} else None)"
    # Cells come last among the places.
    zones = sum(len(row) for zone in layout.zones.values() for row in zone.places)
    return f"({of_cell} if {name} >= {zones} else {w.unit.constant(layout.place_owners)}[{name}])"


def _piece_owner(w: Writer, expr: Expr) -> str | None:
    layout, piece = w.unit.layout, w.atom(expr.args[0])
    own, of_place = w.unit.constant(layout.own_owners), w.unit.constant(layout.place_owners)
    owner = f"({of_place}[where[{piece}]] if {own}[{piece}] is None else {own}[{piece}])"
    return f"(None if {piece} is None else {owner})" if expr.args[0].type.optional else owner


def _extremes(sign: str) -> Shortcut:
    """`best` and `worst`, in one pass."""

    def shortcut(w: Writer, expr: Expr) -> str | None:
        (items, key), element = expr.args, expr.data[1]
        if key.type.kind not in ("number", "name"):
            return None
        order = w.unit.shared(("order", key.type.certain()), lambda: ordering(key.type.certain()))
        found, leading = w.store("()"), w.store("None")

        def visit(item: str) -> None:
            w.names[element] = item
            rank = w.store(w.value(key))
            takes_lead = f"{found}, {leading} = ({item},), {rank}"
            with w.block(f"if {rank} is not None") if key.type.optional else nullcontext():
                if order != "None":
                    w.emit(f"{rank} = {order}({rank})")
                w.emit(f"if not {found} or {rank} {sign} {leading}: {takes_lead}")
                w.emit(f"elif {rank} == {leading}: {found} += ({item},)")

        if (longest(items, w.unit.layout) or 1001) > 1000:
            return None
        with w.hoisting([key], [element]):
            visit_each(w, items, visit)
        return found

    return shortcut


def _all_different(w: Writer, expr: Expr) -> str:
    seen = w.store("set()")
    step = f"if {{item}} in {seen}: {{result}} = False; break"
    result = w.store("True")

    def visit(item: str) -> None:
        w.emit(step.format(item=item, result=result))
        w.emit(f"{seen}.add({item})")

    visit_each(w, expr.args[0], visit)
    return result


def _joined(step: str) -> Shortcut:
    """Joins a few short lists by adding tuples."""

    def shortcut(w: Writer, expr: Expr) -> str | None:
        parts, layout = expr.args[0], w.unit.layout
        if (longest(parts, layout) or _FEW + 1) > _FEW:
            return None
        if parts.op == "constant" and expr.op == "all_contents" and 0 < len(parts.data) < 7:
            joined = w.store(" + ".join(f"at[{place:d}]" for place in parts.data))
        else:
            joined = _fold(w, parts, "()", step)
        if (longest(expr, layout) or 1001) > 1000:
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
    "best": _extremes(">"),
    "worst": _extremes("<"),
    "all_different": _all_different,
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
