"""Makes the pieces that a game declares."""

import re
from dataclasses import dataclass
from itertools import product
from math import prod

from rulekit.language.box import Attributes, Box, is_yes, spec_of, word_at
from rulekit.model import limits
from rulekit.model.layout import Piece, PieceType
from rulekit.model.types import Value
from rulekit.model.wording import choices_help
from rulekit.reader import Entry, Invalid, Mapping, Node, Scalar, Sequence, plain_value

_RESERVED = ("type", "place", "owner")


@dataclass
class PiecePlan:
    """A piece type whose attributes have been read, but not yet given their types."""

    name: str
    spec: Mapping
    fronts: list[Attributes]
    sides: list[Value]
    owners: list[int | None]


def plan_pieces(game: Mapping, box: Box) -> list[PiecePlan]:
    plans: list[PiecePlan] = []
    room = limits.PIECES
    for entry in game.mapping("pieces"):
        plans.append(_plan(entry, box, room))
        room -= len(plans[-1].fronts) * len(plans[-1].owners)
    return plans


def _plan(entry: Entry, box: Box, room: int) -> PiecePlan:
    spec = spec_of(entry.value)
    owners: list[int | None] = [None]
    if is_yes(spec.get("per_player")):
        owners = list(range(box.layout.players))
    copies = box.constants.count(spec.get("count"))

    def check_room(fronts: int) -> None:
        wanted = limits.PIECES - room + fronts * max(copies, 1) * len(owners)
        box.check_room(wanted, limits.PIECES, "pieces", (spec.get("count") or entry.key).span)

    columns = {
        column.key.text: _listed_values(column.key.text, column.value, box)
        for column in spec.mapping("every")
        if box.allows(column.key, _RESERVED)
    }
    rows = [row for row in (*spec.items("list"), *spec.items("table")) if isinstance(row, Mapping)]
    fronts: list[Attributes] = []
    if columns or not (spec.get("list") or spec.get("table")):
        combinations = prod(map(len, columns.values()))
        check_room(combinations)
        box.spend(combinations * len(columns) // 8, entry.key.span)
        fronts += [dict(zip(columns, row, strict=True)) for row in product(*columns.values())]
    for row in rows:
        row_copies = box.constants.count(row.get("count"))
        check_room(len(fronts) + row_copies)
        cells = {name: cell for name, cell in row.entries.items() if name != "count"}
        fronts += [box.attributes(Mapping(row.span, cells), _RESERVED)] * row_copies
    fronts = [front for front in fronts for _ in range(copies)]
    return PiecePlan(entry.key.text, spec, fronts, _sides(spec, fronts, box), owners)


def _listed_values(attribute: str, node: Node, box: Box) -> list[Value]:
    """The values under `every` or `sides`. Ranges and options are worked out."""
    found: list[Value] = []
    if isinstance(node, Scalar) and not node.quoted:
        node = _mended(node, box)
    for item in node.items if isinstance(node, Sequence) else (node,):
        if not isinstance(item, Scalar):
            continue
        worked_out = ".." in item.text or (item is node and item.text in box.constants.options)
        value = box.constants.value(item) if worked_out and not item.quoted else plain_value(item)
        if isinstance(value, range):
            if not value and re.fullmatch(r"\d+\.\.\d+", item.text):
                box.report.error("bad-value", item.span, "this range is empty", "It must rise.")
            box.check_room(len(found) + len(value), limits.PIECES, "pieces", item.span)
            box.spend(len(value), item.span)
            found += [box.note(attribute, number, item.span) for number in value]
        else:
            found.append(box.note(attribute, value, item.span))
    return found


def _mended(values: Scalar, box: Box) -> Node:
    """Reports several values that would pass for a single name, and goes on as they were meant."""
    if ends := re.fullmatch(r"(\d+) ?(?:[-–]|to) ?(\d+)", values.text):
        meant = f"{ends[1]}..{ends[2]}"
        box.report.error("bad-value", values.span, "a range has two dots", f"Write {meant}.")
        return Scalar(meant, values.span)
    if "," in values.text:
        advice = f"Write [{values.text}]. If it is one name, put it in quotes."
        box.report.error("bad-value", values.span, "a list needs square brackets", advice)
        words = tuple(Scalar(word.strip(), values.span) for word in values.text.split(","))
        return Sequence(words, values.span)
    return values


def _sides(spec: Mapping, fronts: list[Attributes], box: Box) -> list[Value]:
    node = spec.get("sides")
    if node is None:
        return []
    if any("value" in front for front in fronts):
        message = "a die's value is the side that it shows, so it cannot be an attribute too"
        box.report.error("reserved-name", node.span, message)
    if isinstance(node, Scalar) and not re.search(r"\.\.|,|^\d+-\d+$", node.text):
        count = box.constants.count(node, least=1)
        box.check_room(count, limits.PIECES, "sides on a die", node.span)
        box.spend(count, node.span)
        return [box.note("value", side, node.span) for side in range(1, count + 1)]
    sides = _listed_values("value", node, box)
    if (not sides or None in sides) and not isinstance(node, Invalid):
        box.report.error("bad-value", node.span, "a die needs sides, each with a number or a name")
    return sides or [box.note("value", 1, node.span)]


def make_pieces(plan: PiecePlan, box: Box) -> None:
    layout, spec = box.layout, plan.spec
    distinct = {id(front): front for front in plan.fronts}.values()
    attributes = tuple(dict.fromkeys(name for front in distinct for name in front))
    if not plan.fronts:
        attributes = tuple(
            name for name in spec.mapping("every").entries if name in layout.attributes
        )
    back = [item for item in spec.items("back") if isinstance(item, Scalar)]
    first = len(layout.pieces)
    kind = PieceType(
        name=plan.name,
        pieces=range(first, first + len(plan.fronts) * len(plan.owners)),
        attributes=attributes,
        back=tuple(item.text for item in back if _has(plan, attributes, item, item.text, 0, box)),
        seen_by=word_at(spec, "seen_by") or None,
        sides=tuple(box.typed("value", side) for side in plan.sides),
        label=_label(plan, attributes, box),
        joiner="" if spec.scalar("label") else "-",
    )
    layout.piece_types[plan.name] = kind
    for front in plan.fronts:
        # A label is written out for each piece, so a long one counts for more.
        letters = sum(len(str(front.get(part, part))) + 4 for part in kind.label)
        box.spend((len(attributes) + letters // 40) * len(plan.owners), spec.span)
    fronts = [
        {name: box.typed(name, front.get(name)) for name in attributes} for front in plan.fronts
    ]
    layout.pieces += [Piece(kind, owner, front) for owner in plan.owners for front in fronts]


def _has(
    plan: PiecePlan, attributes: tuple[str, ...], scalar: Scalar, name: str, offset: int, box: Box
) -> bool:
    if name not in attributes and plan.fronts:
        box.report.error(
            "unknown-attribute",
            scalar.span_at(offset, len(name)),
            f'{plan.name} has no attribute called "{name}"',
            choices_help("attribute", name, attributes),
        )
    return name in attributes


def _label(plan: PiecePlan, attributes: tuple[str, ...], box: Box) -> tuple[str, ...]:
    template = plan.spec.scalar("label")
    if template:
        known = (*attributes, "type", *(["value"] if plan.sides else []))
        for found in re.finditer(r"\{([^{}]*)\}", template.text):
            _has(plan, known, template, found[1], found.start(1), box)
        return tuple(re.split(r"\{([^{}]*)\}", template.text))
    naming = [str(name) for name in ("label", "name") if name in attributes]
    shown = naming[:1] or list(attributes)
    if plan.sides:
        shown.append("value")
    parts = [part for name in shown for part in ("", name)]
    return (*parts, "") if shown else (plan.name,)
