"""Lowers the expressions that make lists or go through them."""

from collections.abc import Callable

from rulekit.compiler.facts import longest, longest_inside, loop_depth
from rulekit.compiler.nodes import Remembered, Template
from rulekit.compiler.unit import annotation
from rulekit.compiler.writer import Writer, blank
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr
from rulekit.model import limits
from rulekit.model.types import NUMBER, list_of
from rulekit.runtime.library.connections import add_if_new
from rulekit.runtime.library.lists import flatten, pieces_in

Visit = Callable[[str], None]
_STREAMED = (v.Where, v.Each, v.Compact, v.Flatten, v.PiecesIn, v.Reach)
_NEVER_THE_TABLES = (
    *(*_STREAMED, v.Constant, v.Keyed, v.Join, v.Without, v.Lone, v.ListOf, v.Index),
    *(v.VariableOf, v.FixedAttribute, Remembered),
)
_FEW, _SHORT = 9, 1000
# Python allows only so many loops inside each other. Deeper ones go into generators.
MOST_INLINE = 14


def owned(w: Writer, expr: Expr, text: str) -> str:
    """A list that is kept must not be the table's own pile or players, which change in place."""
    expr, kind = w.unit.rewrite(expr), expr.type
    is_safe = isinstance(expr, _NEVER_THE_TABLES) or (
        isinstance(expr, v.Read) and expr.local in w.owned
    )
    if is_safe or not (kind.is_list_of("piece") or kind.is_list_of("player")):
        return text
    return f"list({text})"


def is_streamed(w: Writer, items: Expr) -> bool:
    if isinstance(items, v.Let) and w.unit.optimise:
        return items not in w.known and is_streamed(w, items.body)
    return isinstance(items, _STREAMED) and items not in w.known


def bind(w: Writer, let: v.Let) -> None:
    for local, value in zip(let.locals, let.values, strict=True):
        w.names[local] = w.steady(w.atom(value), value.type)


def visit_until(w: Writer, items: Expr, visit: Callable[[str, str], None]) -> None:
    """`visit` also gets the line with which it may end the visit, however many loops that takes."""
    inner = items = w.unit.rewrite(items)
    while is_streamed(w, inner) and not isinstance(inner, v.Reach | v.Flatten | v.PiecesIn):
        inner = w.unit.rewrite(inner.body if isinstance(inner, v.Let) else inner.parts[0])
    is_nested = is_streamed(w, inner) and not isinstance(inner, v.Reach)
    stopped = w.store("False") if is_nested else ""
    leaving = f"{stopped} = True; break" if stopped else "break"
    visit_each(w, items, lambda item: visit(item, leaving), stopped)


def visit_each(w: Writer, items: Expr, visit: Visit, stopped: str = "") -> None:
    """Writes one loop over a list, without building the list where it is made from another."""
    items = w.unit.rewrite(items)
    if is_streamed(w, items):
        _stream(w, items, visit, stopped)
        return
    item, most = w.fresh(), longest(items, w.unit.layout)
    with w.loop(item, w.steady(w.atom(items), items.type), most, items.at):
        visit(item)


def _reach(w: Writer, reach: v.Reach, visit: Visit) -> None:
    """Breadth first, and no further than it is followed. Things with numbers are marked in bits."""
    kind, most = reach.element.type, longest(reach, w.unit.layout)
    found, seen, done = w.fresh(), w.fresh(), w.store("0")
    w.emit(f"{found}: list[{annotation(kind)}] = []")
    w.emit(f"{seen}: list[W0] = {'[-1] * 8' if most is None else f'[0] * {(most >> 5) + 1}'}")

    def add(item: str) -> None:
        if most is None:
            w.cost += 10
            w.emit(f"{w.unit.constant(add_if_new)}({found}, {seen}, {item})", reach.at)
            return
        with w.block(f"if {seen}[{item} >> 5] >> ({item} & 31) & 1 == 0"):
            w.emit(f"{seen}[{item} >> 5] |= 1 << ({item} & 31); {found}.append({item})")

    visit_each(w, reach.source, add)
    with (
        w.hoisting([reach.body], [reach.element]),
        w.block(f"while {done} < len({found})", reach.at),
        w.rounds(None, reach.at),
    ):
        element = w.store(f"{found}[{done}]", kind)
        w.emit(f"{done} += 1")
        # The visit may use the same definition again, and so its locals.
        names = w.names | {reach.element: element}
        visit(element)
        w.names.update(names)
        visit_each(w, reach.body, add)


def _has_pieces(pieces: Expr, place: str) -> str:
    return f"{place} is not None and " * pieces.parts[0].type.element.optional + f"t.at[{place}]"


def _made_one_by_one(w: Writer, joined: v.Flatten) -> v.Each | None:
    lists = joined.source
    fits = w.unit.optimise and w.depth + loop_depth(joined) < MOST_INLINE // 2
    return lists if fits and isinstance(lists, v.Each) and is_streamed(w, lists) else None


def _stream_each_list(w: Writer, lists: v.Each, visit: Visit, stopped: str) -> None:
    def step(item: str) -> None:
        w.names[lists.element] = item
        visit_each(w, lists.body, visit, stopped)
        if stopped:
            w.emit(f"if {stopped}: break")

    with w.hoisting([lists.body], lists.binds):
        visit_each(w, lists.source, step, stopped)


def _stream(w: Writer, items: Expr, visit: Visit, stopped: str = "") -> None:
    if isinstance(items, v.Reach):
        _reach(w, items, visit)
        return
    if isinstance(items, v.Let):
        bind(w, items)
        visit_each(w, items.body, visit, stopped)
        return
    if isinstance(items, v.Flatten) and (lists := _made_one_by_one(w, items)):
        _stream_each_list(w, lists, visit, stopped)
        return

    def step(item: str) -> None:
        match items:
            case v.Each():
                w.names[items.element] = item
                visit(w.atom(items.body))
            case v.Where():
                w.names[items.element] = item
                with w.block(f"if {w.value(items.body)}"):
                    visit(item)
            case v.Compact():
                with w.block(f"if {item} is not None"):
                    visit(item)
            case v.Flatten():
                with w.loop(inner := w.fresh(), item, None, items.at):
                    visit(inner)
            case _:
                with w.block(f"if {_has_pieces(items, item)}"):
                    pile = w.steady(w.store(f"t.at[{item}]", items.type), items.type)
                    with w.loop(inner := w.fresh(), pile, None, items.at):
                        visit(inner)
        if stopped and isinstance(items, v.Flatten | v.PiecesIn):
            w.emit(f"if {stopped}: break")

    with w.hoisting(items.parts[1:], items.binds):
        visit_each(w, items.parts[0], step, stopped)


def iterable(w: Writer, items: Expr, is_instant: bool = False) -> str:
    """A list, or a stream of its elements, which must be used up before anything changes."""
    items = w.unit.rewrite(items)
    if not is_streamed(w, items):
        return w.value(items) if is_instant else counted(w, items)
    with w.generator(items.type.element) as stream:
        _stream(w, items, lambda item: w.emit(f"yield {item}"))
    return stream


def counted(w: Writer, expr: Expr) -> str:
    """A list that the runtime will go through."""
    items, most = w.atom(expr), longest(w.unit.rewrite(expr), w.unit.layout)
    if expr.type.depth > 1:
        checked_size(w, items, expr)
    elif most is not None and most <= _SHORT:
        w.cost += most // 8
    else:
        w.charge(f"len({items})", expr.at)
    return items


def checked_size(w: Writer, items: str, expr: Expr) -> str:
    """Pays for a new list, and holds it to the limit."""
    most = longest(expr, w.unit.layout)
    if most is not None and expr.type.depth > 1:
        each = longest_inside(expr, w.unit.layout) if expr.type.depth == 2 else None
        most = None if each is None else most * each
    if most is not None and most <= min(_SHORT, limits.LIST_LENGTH):
        w.cost += most // 16
        return items
    if expr.type.depth > 1:
        size = w.store(f"size_of({items})", origin=expr.at)
    else:
        size = w.store(f"len({items})")
        w.emit(f"if {size} > {limits.LIST_LENGTH}: too_long()", expr.at)
    w.charge(f"{size} >> 1", expr.at)
    return items


def _where(w: Writer, expr: v.Where) -> str:
    """A test that is one expression makes a comprehension, which both runners are quicker at."""
    source = w.unit.rewrite(expr.source)
    if is_streamed(w, source) or expr.type.depth > 1 or loop_depth(expr.body):
        return _collected(w, expr)
    items, found = w.steady(w.atom(source), source.type), w.fresh()
    with w.hoisting([expr.body], [expr.element]):
        item, before = w.declare(expr.element), w.cost
        lines, test = w.aside(lambda: w.value(expr.body))
    w.pay_for_loop(items, longest(source, w.unit.layout), before, len(w.lines), expr.at)
    if not lines:
        w.emit(f"{found}: W1 = [{item} for {item} in {items} if {test}]")
        return found
    w.emit(f"{found}: list[W0] = []")
    with w.block(f"for {item} in {items}"):
        w.splice(lines)
        w.emit(f"if {test}: {found}.append({item})")
    return found


def _collected(w: Writer, expr: Expr) -> str:
    found = w.fresh()
    w.emit(f"{found}: list[{annotation(expr.type.element)}] = []")

    def add(item: str) -> None:
        kept = owned(w, expr.body, item) if isinstance(expr, v.Each) else item
        w.emit(f"{found}.append({kept})")

    _stream(w, expr, add)
    return checked_size(w, found, expr) if expr.type.depth > 1 else found


def _joined_here(w: Writer, expr: v.Flatten | v.PiecesIn) -> str:
    """With no generator, which CPython is slow to start."""
    found, most = w.fresh(), longest(expr, w.unit.layout)
    w.emit(f"{found}: list[{annotation(expr.type.element)}] = []")

    def add(part: str) -> None:
        is_place = isinstance(expr, v.PiecesIn)
        with w.block(f"if {_has_pieces(expr, part) if is_place else part}"):
            w.emit(f"{found}.extend({f't.at[{part}]' if is_place else part})")
            if most is None or most > limits.LIST_LENGTH:
                w.emit(f"if len({found}) > {limits.LIST_LENGTH}: too_long()", expr.at)

    visit_each(w, expr.parts[0], add)
    return found


def _joined(w: Writer, expr: v.Flatten | v.PiecesIn) -> str:
    if w.unit.optimise and is_streamed(w, expr.parts[0]) and w.depth < MOST_INLINE // 2:
        return checked_size(w, _joined_here(w, expr), expr)
    parts = iterable(w, expr.parts[0])
    if isinstance(expr, v.Flatten):
        call = f"{w.unit.constant(flatten)}({parts})"
    else:
        call = f"{w.unit.constant(pieces_in)}(t, {parts})"
    return checked_size(w, w.store(call, expr.type, expr.at), expr)


def _list_of(w: Writer, expr: v.ListOf) -> str:
    items = f"[{', '.join(owned(w, item, w.value(item)) for item in expr.items)}]"
    return checked_size(w, w.store(items, expr.type), expr) if expr.type.depth > 1 else items


def _join(w: Writer, expr: v.Join) -> str:
    return checked_size(
        w, w.store(f"{w.value(expr.left)} + {w.value(expr.right)}", expr.type), expr
    )


def _range(w: Writer, expr: v.Range) -> str:
    made = f"numbers({w.value(expr.left)}, {w.value(expr.right)})"
    return checked_size(w, w.store(made, expr.type, expr.at), expr)


def _without(w: Writer, expr: v.Without) -> str:
    return w.store(f"without({counted(w, expr.left)}, {counted(w, expr.right)})", expr.type)


def _lone(w: Writer, expr: v.Lone) -> str:
    if not expr.operand.type.optional:
        return f"[{owned(w, expr.operand, w.value(expr.operand))}]"
    item = w.atom(expr.operand)
    return f"(NOTHING if {item} is None else [{item}])"


def slot_of(w: Writer, expr: v.VariableOf) -> str:
    offset = expr.variable.offset
    return f"{w.value(expr.holder)} + {offset}" if expr.holder else str(offset)


def _index(w: Writer, expr: v.Index) -> str:
    source, first = expr.source, expr.first
    in_place = isinstance(source, v.VariableOf) and source.type.depth == 1
    if isinstance(source, v.VariableOf) and in_place and not _may_lack_holder(source):
        # The variable's words are its length and then its elements, so no copy is needed.
        items, skipped = w.store(f"t.lists[{slot_of(w, source)}]", source.type), 1
    else:
        items, skipped = w.atom(source), 0
    index = w.atom(expr.index)
    present = f"{index} is not None and " * expr.index.type.optional
    at = f"{index} + {skipped - first}" if skipped != first else index
    return f"({items}[{at}] if {present}{skipped} <= {at} < len({items}) else {blank(expr.type)})"


def _may_lack_holder(variable: v.VariableOf) -> bool:
    return variable.holder is not None and variable.holder.type.optional


def _as_bits(w: Writer, item: Expr, table: Remembered) -> Expr | None:
    """Where a table has long lists of places or pieces, a second one that has their bits."""
    size = {"place": w.unit.box.places, "piece": w.unit.box.pieces}.get(item.type.kind)
    most, body = longest(table, w.unit.layout), table.definition.body
    if size is None or most is None or most < max(_FEW, size >> 5):
        return None
    if item.type.optional and table.type.element.optional:
        return None
    bits = Template(list_of(NUMBER), table.at, f"as_bits({{}}, {size})", (body,))
    definition = v.Definition(table.definition.parameters, w.unit.rewrite.settled(bits))
    return w.unit.rewrite.settled(
        Remembered(bits.type, table.at, definition, table.keys, table.sizes)
    )


def _in(w: Writer, expr: v.In) -> str:
    item, items = expr.left, expr.right
    if w.unit.optimise and isinstance(items, v.Lookup) and not item.type.optional:
        return f"(t.where[{w.value(item)}] == {w.value(items.subject)})"
    if isinstance(items, Remembered) and (bits := _as_bits(w, item, items)):
        sought = w.atom(item)
        present = f"{sought} is not None and " * item.type.optional
        return f"({present}{w.value(bits)}[{sought} >> 5] >> ({sought} & 31) & 1 == 1)"
    if w.unit.optimise and isinstance(items, v.Where):
        sought = w.atom(item)
        result = w.store(_in(w, v.In(expr.type, expr.at, w.named(sought, item), items.source)))
        with w.block(f"if {result}"):
            w.names[items.element] = sought
            w.emit(f"{result} = {w.value(items.body)}")
        return result
    if w.unit.optimise and is_streamed(w, items) and w.depth < MOST_INLINE:
        sought, result = w.atom(item), w.store("False")

        def compare(element: str, leaving: str) -> None:
            w.emit(f"if {element} == {sought}: {result} = True; {leaving}")

        visit_until(w, items, compare)
        return result
    if isinstance(items, v.VariableOf) and items.type.depth == 1 and not _may_lack_holder(items):
        words = w.store(f"t.lists[{slot_of(w, items)}]", items.type)
        w.charge(f"len({words}) >> 4", expr.at)
        return f"is_held({words}, {w.value(item)})"
    return f"({w.value(item)} in {counted(w, items)})"


LOWERINGS: dict[type, Callable[..., str]] = {
    v.Where: _where,
    **dict.fromkeys((v.Each, v.Compact, v.Reach), _collected),
    **dict.fromkeys((v.Flatten, v.PiecesIn), _joined),
    v.ListOf: _list_of,
    v.Lone: _lone,
    v.Join: _join,
    v.Range: _range,
    v.Without: _without,
    v.Index: _index,
    v.In: _in,
}
