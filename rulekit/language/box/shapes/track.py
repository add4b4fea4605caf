"""`track: 0..10`"""

from dataclasses import replace

from rulekit.language.box.inventory import Box
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.language.box.shapes.tiling import SQUARE, tiled
from rulekit.model import limits
from rulekit.reader import Scalar


def _numbers(scalar: Scalar, box: Box) -> range:
    numbers = box.constants.value(scalar)
    if type(numbers) is int:
        numbers = range(1, numbers + 1)
    if not isinstance(numbers, range) or not numbers:
        if numbers is not None:
            message = "a track is a rising range of numbers, such as `0..10`"
            box.report.error("bad-value", scalar.span, message)
        return range(1, 1)
    box.check_room(len(numbers), limits.PLACES, "places", scalar.span)
    for number in numbers:
        box.note("number", number, scalar.span)
    return numbers


def _plan(order: Order) -> Plan:
    scalar = order.spec.scalar("track")
    numbers = _numbers(scalar, order.box) if scalar else range(1, 1)
    order.box.note("number", 1, order.span)
    positions = tuple((column, 1) for column in range(1, len(numbers) + 1))
    row = tiled("track", SQUARE, positions, frozenset(), True)
    sites = tuple(
        site._replace(name=f"{order.name}[{number}]")
        for site, number in zip(row.sites, numbers, strict=True)
    )
    attributes = [{"number": number} for number in numbers]
    return Plan(replace(row, sites=sites), attributes, first_number=numbers.start)


FORM = Form("track", _plan, sides=(), named="")
