"""What the module of a shape is handed, and what it hands back."""

from collections.abc import Callable
from typing import NamedTuple

from rulekit.language.box.inventory import Attributes, Box
from rulekit.model.boards import Pair, Shape, SiteKind
from rulekit.model.source import Span
from rulekit.reader import Mapping
from rulekit.reader.sheets.sheet import column_letters


class Order(NamedTuple):
    """A board as it is declared. `sides` are the kinds of site that `with` asks for."""

    name: str
    spec: Mapping
    sides: frozenset[SiteKind]
    span: Span
    box: Box


class Plan(NamedTuple):
    """`attributes` are those of each site. `spans` say where a site's name was written."""

    shape: Shape
    attributes: list[Attributes]
    spans: tuple[Span, ...] = ()
    first_number: int = 1


class Form(NamedTuple):
    """`key` picks this shape, `further` are its other keys, and `sides` what `with` may ask for.

    Boards whose sites are `named` alike are told apart by their names, as in `sea.a1`.
    """

    key: str
    plan: Callable[[Order], Plan]
    further: tuple[str, ...] = ()
    sides: tuple[SiteKind, ...] = ("edge", "corner")
    named: str = "by coordinates"


def cell_name(position: Pair) -> str:
    return f"{column_letters(position[0] - 1).lower()}{position[1]}"


def in_board_order(positions: list[Pair]) -> list[Pair]:
    """Row by row, from the bottom left."""
    return sorted(positions, key=lambda position: position[::-1])


def with_coordinates(order: Order, shape: Shape, cells: dict[Pair, Attributes]) -> Plan:
    for attribute in ("column", "row"):
        order.box.note(attribute, 1, order.span)
    attributes = [
        {"column": site.position[0], "row": site.position[1]}
        | (cells[site.position] if site.kind == "cell" else {})
        for site in shape.sites
    ]
    return Plan(shape, attributes)
