"""`map: |`, a board that is drawn in text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulekit.language.box.inventory import Attributes, spec_of
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.language.box.shapes.tiling import SQUARE, plan_tiles
from rulekit.model import limits
from rulekit.model.layout import RESERVED_FOR_CELLS


class Mark(NamedTuple):
    """A character that is not a space. `offset` is where it stands in the map's text."""

    column: int
    row: int
    offset: int
    attributes: Attributes


def marks_of(order: Order) -> Iterator[Mark]:
    scalar, box = order.spec.scalar("map"), order.box
    if scalar is None:
        return
    legend: dict[str, Attributes] = {".": {}}
    for entry in order.spec.mapping("legend"):
        legend[entry.key.text] = box.attributes(spec_of(entry.value), RESERVED_FOR_CELLS)
        if len(entry.key.text) != 1:
            box.report.error("bad-value", entry.key.span, "a legend's key is a single character")
    box.check_room(len("".join(scalar.text.split())), limits.PLACES, "places", scalar.span)
    lines = list(re.finditer(r"^.*$", scalar.text.rstrip(), re.MULTILINE))
    area = len(lines) * max(len(line[0]) for line in lines)
    box.check_room(area // 4, limits.PLACES, "places, counting a map's gaps", scalar.span)
    for down, line in enumerate(lines):
        for found in re.finditer(r"\S", line[0]):
            letter, offset = found[0], line.start() + found.start()
            if letter not in legend:
                message = f'the legend does not say what "{letter}" is'
                advice = "A dot is a plain cell, and a space is no cell."
                box.report.error("bad-value", scalar.span_at(offset, 1), message, advice)
            attributes = legend.setdefault(letter, {})
            box.spend(len(attributes), scalar.span)
            yield Mark(found.start() + 1, len(lines) - down, offset, attributes)


def _plan(order: Order) -> Plan:
    cells = {(mark.column, mark.row): mark.attributes for mark in marks_of(order)}
    return plan_tiles(order, "map", SQUARE, cells, is_solid=False)


FORM = Form("map", _plan, further=("legend",))
