"""`links` between `points`, from sheets or from lists."""

import unicodedata
from collections import Counter
from functools import partial

from rulekit.language.box.inventory import Attributes
from rulekit.language.box.shapes.network import drawn, joined
from rulekit.language.box.shapes.placing import laid_out, to_scale
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.model import boards
from rulekit.model.boards import Drawing, Lattice, Line, Pair, Point, Shape, Site
from rulekit.model.layout import RESERVED_FOR_CELLS
from rulekit.model.source import Span
from rulekit.model.wording import choices_help
from rulekit.reader import Invalid, Mapping, Scalar, Sequence, Table
from rulekit.reader.overlays.merge import without
from rulekit.reader.sheets.cells import number_in

_OWN_KEYS = ("from", "to", "x", "y")
_MOST_SUGGESTIONS = 20
# The letters that have no plain one inside them.
_PLAIN = str.maketrans("øØłŁđĐıðÐ’", "oOlLdDidD'") | str.maketrans({"æ": "ae", "Æ": "Ae"})


def _spellings(name: str) -> tuple[str, ...]:
    """For keyboards without its letters, and for those who would rather type one word."""
    parts = unicodedata.normalize("NFD", name.translate(_PLAIN))
    plain = "".join(letter for letter in parts if not "\u0300" <= letter <= "\u036f")
    forms = (name, unicodedata.normalize("NFC", plain))
    return tuple(dict.fromkeys((*forms, *(form.replace(" ", "_") for form in forms))))[1:]


class _Graph:
    def __init__(self, order: Order) -> None:
        self._order, self._box, self._report = order, order.box, order.box.report
        self.numbers: dict[str, int] = {}
        self._folded: dict[str, Scalar] = {}
        self.links: list[Pair] = []
        self.positions: list[Point] = []
        # Of the points, and of the links.
        self.attributes: tuple[list[Attributes], list[Attributes]] = ([], [])
        self.spans: tuple[list[Span], list[Span]] = ([], [])

    def _rows(self, key: str, most: int) -> list[Mapping]:
        if isinstance(table := self._order.spec.get(key), Table):
            self._box.sheets.add(table)
        rows = [row for row in self._order.spec.items(key) if isinstance(row, Mapping)]
        self._box.check_room(len(rows), most, f"{key} on a board", self._order.span)
        self._box.spend(sum(len(row.entries) for row in rows), self._order.span)
        return rows

    def _name(self, row: Mapping, key: str, noun: str) -> Scalar | None:
        node = row.get(key)
        if isinstance(node, Scalar) and (text := " ".join(node.text.split())):
            self._box.check_room(
                len(text), boards.LONGEST_NAME, "letters in a point's name", node.span
            )
            return Scalar(text, node.span)
        if isinstance(node, Sequence):
            self._report.error("wrong-shape", node.span, f'"{key}" needs one name, not a list')
        elif not isinstance(node, Invalid):
            self._report.error("missing-key", row.span, f'this {noun} needs "{key}"')
        return None

    def _add_point(self, name: Scalar, attributes: Attributes) -> None:
        first = self._folded.setdefault(name.text.casefold(), name)
        if first is not name:
            message = f'there is a point called "{first.text}" already'
            advice = "" if first.text == name.text else "If they are the same, spell them alike."
            notes = [(first.span, "the other one is here")]
            self._report.error("duplicate-name", name.span, message, advice, notes)
        if name.text not in self.numbers:
            self.numbers[name.text] = len(self.numbers)
            self._box.check_room(len(self.numbers), boards.MOST_POINTS, "points", name.span)
            own = {"name": self._box.note("name", name.text, name.span)}
            self.attributes[0].append(own | attributes)
            self.spans[0].append(name.span)

    def _coordinate(self, row: Mapping, key: str) -> float:
        node = row.get(key)
        if isinstance(node, Scalar) and (number := number_in(node.text)) is not None:
            return number
        if node is None:
            advice = "Give every point its x and y, or none of them."
            self._report.error("missing-key", row.span, f'this point needs "{key}"', advice)
        elif not isinstance(node, Invalid):
            self._report.error("bad-value", node.span, f"{key} is a number, such as 3 or 48.85")
        return 0

    def read_points(self) -> None:
        rows = self._rows("points", boards.MOST_POINTS)
        is_placed = any(row.get("x") or row.get("y") for row in rows)
        for row in rows:
            if name := self._name(row, "name", "point"):
                if is_placed and name.text not in self.numbers:
                    self.positions.append((self._coordinate(row, "x"), self._coordinate(row, "y")))
                others = without(row, "name", "x", "y")
                self._add_point(name, self._box.attributes(others, RESERVED_FOR_CELLS))

    def _end(self, row: Mapping, key: str) -> int | None:
        name, points = self._name(row, key, "link"), self._order.spec.get("points")
        if name and name.text not in self.numbers:
            if points is None or isinstance(points, Invalid):
                self._add_point(name, {})
            else:
                is_early = len(self._report) < _MOST_SUGGESTIONS
                advice = choices_help("point", name.text, self.numbers) if is_early else ""
                message = f'there is no point called "{name.text}"'
                self._report.error("unknown-name", name.span, message, advice)
        return self.numbers.get(name.text) if name else None

    def read_links(self) -> None:
        meeting = Counter[int]()
        for row in self._rows("links", boards.MOST_LINKS):
            start, end = self._end(row, "from"), self._end(row, "to")
            attributes = self._box.attributes(without(row, "from", "to"), RESERVED_FOR_CELLS)
            if start is None or end is None:
                continue
            if start == end:
                message = "this link leads from a point to itself"
                self._report.error("bad-value", row.entries["to"].value.span, message)
                continue
            meeting.update((start, end))
            most = max(meeting[start], meeting[end])
            self._box.check_room(most, boards.MOST_MEETING, "links at a point", row.span)
            self.links.append((start, end))
            self.attributes[1].append(attributes)
            self.spans[1].append(row.span)


def _check_held(order: Order, graph: _Graph) -> None:
    box, tables = order.box, [order.spec.get(key) for key in ("points", "links")]
    known = {name for sites in graph.attributes for site in sites for name in site}
    known |= {
        column.name for table in tables if isinstance(table, Table) for column in table.columns
    }
    for name, entry in order.spec.mapping("holds").entries.items():
        is_excused = any(isinstance(table, Invalid) for table in tables) or name in _OWN_KEYS
        if not (
            box.sheets.report_doubts(name, entry.key.span, box.report)
            or is_excused
            or name in known
        ):
            advice = choices_help("attribute", name, sorted(known - {""}))
            message = f'no point or link of this board has "{name}"'
            box.report.error("unknown-attribute", entry.key.span, message, advice)


def _drawing(count: int, links: list[Pair], positions: list[Point]) -> Drawing:
    return drawn(to_scale(positions or laid_out(count, tuple(links)), links), links)


def _plan(order: Order) -> Plan:
    graph = _Graph(order)
    graph.read_points()
    graph.read_links()
    _check_held(order, graph)
    if (
        not graph.numbers
        and isinstance(node := order.spec.get("links"), Sequence)
        and not node.items
    ):
        order.box.report.error("bad-value", node.span, "a board needs at least one link")
    for attribute in ("column", "row"):
        order.box.note(attribute, 1, order.span)
    cells = [
        Site("cell", name, (at + 1, 1), aliases=_spellings(name))
        for name, at in graph.numbers.items()
    ]
    pairs = {frozenset(link): link for link in graph.links}
    shape = Shape(
        "links",
        joined(cells, graph.links, True, graph.positions),
        tuple(map(Line, pairs.values())),
        Lattice(),
        partial(_drawing, len(cells), graph.links, graph.positions),
        has_names=True,
    )
    (points, links), spans = graph.attributes, graph.spans
    return Plan(shape, points + links, (*spans[0], *spans[1]))


FORM = Form("links", _plan, ("points", "columns", "blank", "holds"), ("edge",), named="by name")
