"""`grid: 7x6`"""

import re

from rulekit.language.box.inventory import Attributes, Box
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.language.box.shapes.tiling import SQUARE, plan_tiles
from rulekit.model import limits
from rulekit.model.boards import Pair
from rulekit.reader import Scalar

CROSS = re.compile(r"(?<=[\d)])\s*+[xX×]\s*+(?=[\d(])|(?<!\s)\s++[xX×]\s+")


def grid_size(scalar: Scalar | None, box: Box) -> Pair:
    """Columns and rows. After a mistake there are none."""
    cross = CROSS.search(scalar.text) if scalar else None
    if scalar and cross is None:
        advice = "Write columns by rows, as in `7x6`, or `columns x rows` with options."
        box.report.error("bad-value", scalar.span, "this is not the size of a grid", advice)
    if scalar is None or cross is None:
        return 0, 0
    columns = box.constants.count(scalar.part(0, cross.start()), least=1)
    rows = box.constants.count(scalar.part(cross.end(), len(scalar.text)), least=1)
    box.check_room(columns * rows, limits.PLACES, "places", scalar.span)
    return columns, rows


def rectangle(columns: int, rows: int) -> dict[Pair, Attributes]:
    return {(column, row): {} for row in range(1, rows + 1) for column in range(1, columns + 1)}


def _plan(order: Order) -> Plan:
    cells = rectangle(*grid_size(order.spec.scalar("grid"), order.box))
    return plan_tiles(order, "grid", SQUARE, cells, is_solid=True)


FORM = Form("grid", _plan)
