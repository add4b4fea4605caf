"""Answers questions about many cells at once, from the table's occupancy masks."""

from functools import partial

from rulekit.compiler.facts import (
    can_fail,
    conjuncts,
    free_locals,
    has_no_repeats,
    is_library_call,
    longest,
)
from rulekit.compiler.passes.tables import tabulated
from rulekit.compiler.writer import Writer
from rulekit.engine.occupancy import cell_bits, mask_of
from rulekit.language.checked import Expr, Local
from rulekit.model import types

# So few cells are quicker to look at than masks are to keep.
_FEW = 8


def _is_of_cells(w: Writer, cells: Expr) -> bool:
    layout, element = w.unit.layout, cells.type.element
    if element.kind != "place" or element.optional or not w.unit.may_use_masks:
        return False
    if not any(cell_bits(layout)[-1:]):
        return False
    if cells.op == "constant":
        return all(cell_bits(layout)[cell] for cell in cells.data)
    return bool(element.members) and set(element.members) <= layout.boards.keys()


def _is_element(expr: Expr, element: Local) -> bool:
    return expr.op == "local" and expr.data is element


def _owner_tested(test: Expr, element: Local) -> Expr | None:
    """The player in `owner = player`."""
    for owner, player in (test.args, test.args[::-1]) if test.op == "equal" else ():
        asks_owner = owner.op == "place_owner" and _is_element(owner.args[0], element)
        if asks_owner and player.type == types.PLAYER and element not in free_locals(player):
            return None if can_fail(player) else player
    return None


def _is_maskable(test: Expr, element: Local) -> bool:
    if test.op in ("and", "or", "not"):
        return all(_is_maskable(part, element) for part in test.args)
    return (test.op == "empty" and _is_element(test.args[0], element)) or bool(
        _owner_tested(test, element)
    )


def _test_mask(w: Writer, test: Expr, element: Local) -> str:
    """It may have bits that belong to no cell."""
    if test.op == "not":
        return f"~{_test_mask(w, test.args[0], element)}"
    if test.op in ("and", "or"):
        sign = " & " if test.op == "and" else " | "
        return f"({sign.join(_test_mask(w, part, element) for part in test.args)})"
    if player := _owner_tested(test, element):
        return f"{'' if test.data else '~'}owned[{w.value(player)}]"
    return "~owned[-1]"


def has_mask(w: Writer, cells: Expr) -> bool:
    if cells.op == "where":
        return _is_maskable(cells.args[1], cells.data) and has_mask(w, cells.args[0])
    return cells.op in ("constant", "table") and _is_of_cells(w, cells)


def mask(w: Writer, cells: Expr) -> str:
    """Python for the mask of a list that `has_mask`."""
    w.unit.uses_masks = True
    if cells.op == "where":
        tests = [_test_mask(w, test, cells.data) for test in conjuncts(cells.args[1])]
        return f"({' & '.join([mask(w, cells.args[0]), *tests])})"
    if cells.op == "constant":
        return str(mask_of(cell_bits(w.unit.layout), cells.data))
    converted = w.unit.rewrite.settled(Expr("cell_mask", types.NUMBER, cells.at, (cells,)))
    return w.value(w.unit.rewrite.settled(tabulated(w.unit, converted)))


def lower(w: Writer, expr: Expr) -> str | None:
    if expr.op == "cell_mask":
        convert = w.unit.shared("cell_mask", lambda: partial(mask_of, cell_bits(w.unit.layout)))
        return f"{convert}({w.value(expr.args[0])})"
    name = is_library_call(expr)
    if name not in ("any", "all", "count", "has_line") or not has_mask(w, cells := expr.args[0]):
        return None
    if name == "has_line":
        return _has_line(w, expr)
    if (longest(cells, w.unit.layout) or _FEW + 1) <= _FEW and not w.unit.uses_masks:
        return None
    if name == "count":
        return f"({mask(w, cells)}).bit_count()" if has_no_repeats(cells) else None
    key, element = expr.args[1], expr.data[1]
    if _is_element(key, element):
        return f"({mask(w, cells)} != 0)"
    if not _is_maskable(key, element):
        return None
    if name == "any":
        return f"({mask(w, cells)} & {_test_mask(w, key, element)} != 0)"
    return f"({mask(w, cells)} & ~{_test_mask(w, key, element)} == 0)"


def _has_line(w: Writer, expr: Expr) -> str | None:
    cells, player, length = expr.args
    boards = [w.unit.layout.boards[name] for name in cells.type.element.members]
    if (
        len(boards) != 1
        or player.type.optional
        or length.op != "constant"
        or not 0 < length.data < 64
    ):
        return None
    owned, found = w.store(f"{mask(w, cells)} & owned[{w.value(player)}]"), w.store("False")
    width = boards[0].columns + 1
    with w.block(f"if {owned}.bit_count() >= {length.data:d}"):
        lines = []
        for step in (1, width - 1, width, width + 1):
            # Each round doubles the length of the runs whose first cells remain.
            runs, covered = owned, 1
            while covered < length.data:
                more = min(covered, length.data - covered)
                runs, covered = (
                    f"{(kept := w.keep(runs))} & {kept} >> {step * more}",
                    covered + more,
                )
            lines.append(runs)
        w.emit(f"{found} = ({' or '.join(lines)}) != 0")
    return found
