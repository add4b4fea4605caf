"""`lines: [[a1, d1, g1], [a1, a4, a7]]`: cells that are placed as on a grid, and joined so."""

import re
from collections import Counter
from functools import partial, reduce
from itertools import pairwise

from rulekit.language.box.shapes.grid import grid_size
from rulekit.language.box.shapes.network import drawn, joined
from rulekit.language.box.shapes.plan import (
    Form,
    Order,
    Plan,
    cell_name,
    in_board_order,
    with_coordinates,
)
from rulekit.model import boards
from rulekit.model.boards import Lattice, Line, Pair, Shape, Site
from rulekit.reader import Scalar, Sequence

_CELL = re.compile("([a-z]{1,4})([1-9][0-9]{0,5})")


def _position(word: Scalar, size: Pair, order: Order) -> Pair | None:
    if not (found := _CELL.fullmatch(word.text)):
        advice = "Write its column's small letter and then its row's number, from a1 on."
        order.box.report.error("bad-value", word.span, f'"{word.text}" is on no grid', advice)
        return None
    column = reduce(lambda total, letter: 26 * total + ord(letter) - ord("a") + 1, found[1], 0)
    if column > size[0] or int(found[2]) > size[1]:
        advice = f"The cells go from a1 to {cell_name(size)}."
        order.box.report.error("bad-value", word.span, f"{word.text} is off the grid", advice)
        return None
    return column, int(found[2])


def _read_lines(order: Order) -> list[list[Pair]]:
    box, longest = order.box, boards.LONGEST_SIDE_WITH_LINES
    size = grid_size(order.spec.scalar("grid"), box)
    size = size if all(size) else (longest, longest)
    written = [node for node in order.spec.items("lines") if isinstance(node, Sequence)]
    if isinstance(node := order.spec.get("lines"), Sequence) and not node.items:
        box.report.error("bad-value", node.span, "a board needs at least one line")
    total = sum(len(line.items) for line in written)
    box.check_room(total, boards.MOST_CELLS_ON_LINES, "cells on lines", order.span)
    lines, through = [], Counter[Pair]()
    for line in written:
        cells: dict[Pair, Scalar] = {}
        for word in (item for item in line.items if isinstance(item, Scalar)):
            if position := _position(word, size, order):
                through[position] += 1
                box.check_room(through[position], boards.MOST_MEETING, "lines at a cell", word.span)
                if cells.setdefault(position, word) is not word:
                    advice = "To close a ring, add a line from its last cell to its first."
                    message = f"{word.text} is on this line already"
                    box.report.error("duplicate-name", word.span, message, advice)
        if len(line.items) < 2:
            box.report.error("bad-value", line.span, "a line joins at least two cells")
        lines.append(list(cells))
    return lines


def _plan(order: Order) -> Plan:
    written = _read_lines(order)
    positions = in_board_order(list({cell for line in written for cell in line}))
    number = {position: at for at, position in enumerate(positions)}
    lines = [[number[cell] for cell in line] for line in written]
    links = list(dict.fromkeys((min(two), max(two)) for line in lines for two in pairwise(line)))
    cells = [Site("cell", cell_name(position), position) for position in positions]
    shape = Shape(
        "lines",
        joined(cells, links, bool(order.sides), positions),
        tuple(Line(tuple(line)) for line in lines if line[1:]),
        Lattice(tuple(positions)),
        partial(drawn, positions, links if order.sides else [], tuple(map(tuple, written))),
    )
    return with_coordinates(order, shape, {position: {} for position in positions})


FORM = Form("lines", _plan, further=("grid",), sides=("edge",))
