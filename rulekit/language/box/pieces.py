"""Makes the pieces that a game declares."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from math import prod

from rulekit.language.box.fronts import CellSettings, Changer, Front, copies_at, note_values
from rulekit.language.box.holds import declare_held
from rulekit.language.box.inventory import Attributes, Box, is_yes, spec_of, word_at
from rulekit.language.box.piece_rules import rule_in
from rulekit.model import limits
from rulekit.model.layout import Label, Piece, PieceType
from rulekit.model.source import Span
from rulekit.model.types import Value
from rulekit.model.wording import choices_help
from rulekit.reader import Entry, Invalid, Mapping, Node, Scalar, Sequence, Table

_IN_BRACES = re.compile(r"\{([^{}]*)\}")


@dataclass
class PiecePlan:
    """A piece type whose attributes have been read, but not yet given their types."""

    name: str
    spec: Mapping
    fronts: list[Front]
    attributes: tuple[str, ...]
    label: Label
    copies: int
    sides: list[Value]
    owners: list[int | None]

    @property
    def size(self) -> int:
        return sum(front.final_copies for front in self.fronts) * self.copies * len(self.owners)


def plan_pieces(game: Mapping, box: Box, settings: CellSettings) -> list[PiecePlan]:
    for entry in (*game.mapping("pieces"), *game.mapping("boards")):
        declare_held(spec_of(entry.value), box)
    plans: list[PiecePlan] = []
    room = limits.PIECES
    for entry in game.mapping("pieces"):
        plans.append(_plan(entry, box, room, settings))
        room -= plans[-1].size
    return plans


def _plan(entry: Entry, box: Box, room: int, settings: CellSettings) -> PiecePlan:
    name, spec = entry.key.text, spec_of(entry.value)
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
        if box.allows(column.key) and not _is_carried(column.key.text, column.key.span, box)
    }
    fronts: list[Front] = []
    if columns or not (spec.get("list") or spec.get("table")):
        combinations = prod(map(len, columns.values()))
        check_room(combinations)
        box.spend(combinations * len(columns) // 8, entry.key.span)
        fronts += [
            Front(dict(zip(columns, row, strict=True))) for row in product(*columns.values())
        ]
    fronts += _written_fronts(spec, box)
    attributes = _attributes(front.values for front in fronts if front.copies and copies)
    label = _label(
        name, spec, attributes or _attributes(f.values for f in fronts if spec.get("rows"))
    )
    if spec.get("rows") or settings.given:
        changer = Changer(name, fronts, label, spec.get("table"), box)
        if not any(isinstance(spec.get(key), Invalid) for key in ("table", "list", "every")):
            changer.apply_rows(spec.mapping("rows"), _varies(spec))
        changer.apply_settings(settings)
    check_room(sum(front.final_copies for front in fronts))
    note_values(fronts, box)
    made = [front for front in fronts if front.final_copies and copies]
    box.report.extend(doubt for front in made for doubt in front.latent)
    held = {key: None for key in spec.mapping("holds").entries if key in box.held}
    carried = [key for key in spec.mapping("holds").entries if key in box.carried]
    _check_held(spec, carried, {name for front in fronts for name in front.rules}, box)
    attributes = _attributes([dict.fromkeys(attributes), *(f.final_values for f in made)])
    _check_held(spec, held, {*attributes, *_attributes(front.values for front in fronts)}, box)
    attributes = _attributes([dict.fromkeys(attributes), held])
    sides = _sides(spec, attributes, box)
    return PiecePlan(name, spec, fronts, attributes, label, copies, sides, owners)


def _attributes(fronts: Iterable[Attributes]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for front in fronts for name in front))


def _varies(spec: Mapping) -> bool:
    """Whether the values under `every` are worked out from options or the number of players."""
    written = [entry.value for entry in spec.mapping("every")]
    items = [item for node in written if isinstance(node, Sequence) for item in node.items]
    ranges = [item for item in items if isinstance(item, Scalar) and ".." in item.text]
    sizes = (node.text for node in (*written, *ranges) if isinstance(node, Scalar))
    return any(re.search(r"[^\W\d]", text) for text in sizes)


def _written_fronts(spec: Mapping, box: Box) -> Iterator[Front]:
    for key in ("list", "table"):
        table = spec.get(key)
        if isinstance(table, Table):
            box.sheets.add(table)
        for at, row in enumerate(spec.items(key)):
            if not isinstance(row, Mapping):
                continue
            front = Front({}, copies_at(row.get("count"), box))
            for name, cell in row.entries.items():
                if name in box.carried:
                    front.rules[name] = rule_in(cell.value, box.carried[name].kind, box.report)
                elif (
                    name != "count" and not isinstance(cell.value, Invalid) and box.allows(cell.key)
                ):
                    front.values[name] = box.value_of(name, cell.value)
                    front.spans[name] = cell.value.span
            if isinstance(table, Table):
                front.called, front.latent = table.called[at], table.latent.get(at, [])
            yield front


def _check_held(spec: Mapping, held: Iterable[str], written: set[str], box: Box) -> None:
    """Besides what some row has, `holds` may name a column that is still empty."""
    table = spec.get("table")
    columns = {column.name for column in table.columns} if isinstance(table, Table) else set()
    for name in held:
        key = spec.mapping("holds").entries[name].key
        if name in box.held:
            box.note(name, None, key.span)
        known = name in written | columns - {"count"} or isinstance(table, Invalid)
        if not box.sheets.report_doubts(name, key.span, box.report) and not known:
            advice = box.sheets.help_for_unknown(name) or choices_help("attribute", name, written)
            message = f'no piece of this type has "{name}"'
            box.report.error("unknown-attribute", key.span, message, advice)


def _is_carried(name: str, span: Span, box: Box) -> bool:
    """Reports a step or a rule that stands where only an attribute can."""
    if carried := box.carried.get(name):
        message = f"{name} holds a {carried.kind}, so it cannot be used here"
        advice = (
            "Write it in a sheet, under `list` or under `rows`. Labels and backs cannot show it."
        )
        box.report.error("wrong-type", span, message, advice, [(carried.span, "this says so")])
    return bool(carried)


def _listed_values(attribute: str, node: Node, box: Box) -> list[Value]:
    """The values under `every` or `sides`. Ranges and options are worked out."""
    found: list[Value] = []
    box.enumerated.add(attribute)
    if isinstance(node, Scalar) and not node.quoted:
        node = _mended(node, box)
    for item in node.items if isinstance(node, Sequence) else (node,):
        if not isinstance(item, Scalar):
            continue
        worked_out = ".." in item.text or (item is node and item.text in box.constants.options)
        value = (
            box.constants.value(item)
            if worked_out and not item.quoted
            else box.value_of(attribute, item)
        )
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


def _sides(spec: Mapping, attributes: tuple[str, ...], box: Box) -> list[Value]:
    node = spec.get("sides")
    if node is None:
        return []
    if _is_carried("value", node.span, box):
        return []
    if "value" in attributes or box.holds_list("value"):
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


def _label(name: str, spec: Mapping, attributes: tuple[str, ...]) -> Label:
    if template := spec.scalar("label"):
        return Label(tuple(_IN_BRACES.split(template.text)))
    naming = [str(name) for name in ("label", "name") if name in attributes]
    shown = (naming[:1] or list(attributes)) + ["value"] * (spec.get("sides") is not None)
    parts = [part for name in shown for part in ("", name)]
    return Label((*parts, "") if shown else (name,), "-")


def make_pieces(plan: PiecePlan, box: Box) -> None:
    layout, spec, attributes = box.layout, plan.spec, plan.attributes
    if not plan.size:
        listed = (name for name in spec.mapping("every").entries if name in layout.attributes)
        attributes = _attributes([dict.fromkeys(listed), dict.fromkeys(attributes)])
    _check_label(plan, attributes, box)
    back = [item for item in spec.items("back") if isinstance(item, Scalar)]
    first = len(layout.pieces)
    layout.piece_types[plan.name] = kind = PieceType(
        name=plan.name,
        pieces=range(first, first + plan.size),
        attributes=attributes,
        back=tuple(item.text for item in back if _has(plan, attributes, item, item.text, 0, box)),
        seen_by=word_at(spec, "seen_by") or None,
        sides=tuple(box.typed("value", side) for side in plan.sides),
        label=plan.label,
    )
    # A list is never none, not even on a piece of a type that does not have it.
    no_lists = {name: () for name in box.held if box.holds_list(name) and name not in attributes}
    box.spend(len(no_lists) * len(plan.fronts), spec.span)
    fronts: list[tuple[Attributes, Attributes, dict[str, Scalar]]] = []
    for front in plan.fronts:
        values, copies = front.final_values, front.final_copies * plan.copies
        # A label is written out for each piece, so a long one counts for more.
        letters = sum(len(str(values.get(part, part))) + 4 for part in kind.label.parts)
        box.spend((len(attributes) + letters // 40) * copies * len(plan.owners), spec.span)
        if copies:
            typed = {name: box.typed(name, values.get(name)) for name in attributes}
            rules = {name: rule for name in box.carried if (rule := front.rules.get(name))}
            fronts += [(typed | no_lists, box.spelt(typed), rules)] * copies
    for owner, (typed, spelt, rules) in product(plan.owners, fronts):
        for name, rule in rules.items():
            box.carried[name].cells[len(layout.pieces)] = rule
        texts = tuple((name, rule.text.strip()) for name, rule in rules.items())
        layout.pieces.append(Piece(kind, owner, typed, texts, spelt))


def _has(
    plan: PiecePlan, attributes: tuple[str, ...], scalar: Scalar, name: str, offset: int, box: Box
) -> bool:
    span = scalar.span_at(offset, len(name))
    if (
        name not in attributes
        and plan.size
        and not _is_carried(name, span, box)
        and not box.sheets.report_doubts(name, span, box.report)
    ):
        advice = (
            f"{choices_help('attribute', name, attributes)}\n{box.sheets.help_for_unknown(name)}"
        )
        message = f'{plan.name} has no attribute called "{name}"'
        box.report.error("unknown-attribute", span, message, advice.strip())
    return name in attributes


def _check_label(plan: PiecePlan, attributes: tuple[str, ...], box: Box) -> None:
    if template := plan.spec.scalar("label"):
        known = (*attributes, "type", *(["value"] if plan.sides else []))
        for found in _IN_BRACES.finditer(template.text):
            _has(plan, known, template, found[1], found.start(1), box)
    elif isinstance(table := plan.spec.get("table"), Table) and table.naming:
        box.report.extend(table.naming.doubts if table.naming.name in ("name", "label") else ())
