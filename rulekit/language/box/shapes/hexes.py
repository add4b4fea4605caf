"""`hexes: 11x11` is a rhombus, `hexes: 3` a hexagon, and `hexes: yes` goes with a `map`."""

from collections import Counter
from math import sqrt

from rulekit.language.box.inventory import Attributes, is_yes
from rulekit.language.box.shapes.grid import CROSS, grid_size, rectangle
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.language.box.shapes.square_map import marks_of
from rulekit.language.box.shapes.tiling import Tile, plan_tiles
from rulekit.model import limits
from rulekit.model.boards import Pair
from rulekit.reader import Scalar

_EDGES = {"ne": (0, 3), "e": (3, 0), "se": (3, -3), "sw": (0, -3), "w": (-3, 0), "nw": (-3, 3)}
_CORNERS = {"n": (-2, 4), "ne": (2, 2), "se": (4, -2), "s": (2, -4), "sw": (-2, -2), "nw": (-4, 2)}
# It points upward, and each row lies half a cell to the right of the one below.
_HEX = Tile(
    scale=6,
    edges=tuple(_EDGES.items()),
    corners=tuple(_CORNERS.items()),
    diagonals=(),
    directions=(((1, 0), 0), ((0, 1), 0), ((-1, 1), 0)),
    turn=((1, -1), (1, 0)),
    axes=((1, 0), (0, 1), (1, 1)),
    rise=(0.5, sqrt(3) / 2),
)
Cells = dict[Pair, Attributes]


def _hexagon(size: Scalar, order: Order) -> Cells:
    side = order.box.constants.count(size, least=1)
    order.box.check_room(3 * side * (side - 1) + 1, limits.PLACES, "places", size.span)
    rhombus = rectangle(2 * side - 1, 2 * side - 1)
    return {cell: {} for cell in rhombus if side < sum(cell) < 3 * side}


def _drawn(order: Order) -> Cells:
    marks, drawing = list(marks_of(order)), order.spec.scalar("map")
    if not marks or drawing is None:
        return {}
    usual = Counter((mark.column - mark.row) % 2 for mark in marks).most_common(1)[0][0]
    if crooked := next((m for m in marks if (m.column - m.row) % 2 != usual), None):
        advice = (
            "Put a space between two hexes of a row, "
            "and shift each row by one character against the next."
        )
        span = drawing.span_at(crooked.offset, 1)
        order.box.report.error("bad-value", span, "this hex is out of line with the others", advice)
    leftmost = min(mark.column - mark.row for mark in marks)
    return {((m.column - m.row - leftmost) // 2 + 1, m.row): m.attributes for m in marks}


def _plan(order: Order) -> Plan:
    size, report = order.spec.scalar("hexes"), order.box.report
    drawn = [order.spec.entries[key].key for key in ("map", "legend") if order.spec.get(key)]
    cells: Cells = {}
    if size and is_yes(size):
        cells = _drawn(order)
        if order.spec.get("map") is None:
            advice = "Add a `map`, or give a size: 11x11 for a rhombus, or 3 for a hexagon."
            report.error("missing-key", size.span, "these hexes have no outline", advice)
    elif size and drawn:
        message = f"hexes that have a size have no `{drawn[0].text}`"
        report.error("bad-value", drawn[0].span, message, "To draw them, write hexes: yes.")
    elif size and CROSS.search(size.text):
        cells = rectangle(*grid_size(size, order.box))
    elif size:
        cells = _hexagon(size, order)
    return plan_tiles(order, "hexes", _HEX, cells, is_solid=not drawn)


FORM = Form("hexes", _plan, further=("map", "legend"))
