"""Makes the boards that a game declares."""

from collections import Counter

from rulekit.language.box.inventory import Box, is_yes, spec_of, word_at
from rulekit.language.box.shapes import FORMS, grid
from rulekit.language.box.shapes.plan import Form, Order, Plan
from rulekit.model import limits
from rulekit.model.boards import Board, SiteKind
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.layout import Place, seat_name
from rulekit.model.wording import choices_help, listed
from rulekit.reader import Entry, Mapping, Scalar, plain_value
from rulekit.reader.overlays.merge import without

_SIDES: dict[str, SiteKind] = {"edges": "edge", "corners": "corner"}


def make_boards(game: Mapping, box: Box) -> None:
    declared = [(entry, *_form_of(entry, box)) for entry in game.mapping("boards")]
    shared = Counter(form.named for _, spec, form in declared if not is_yes(spec.get("per_player")))
    for entry, spec, form in declared:
        order = Order(entry.key.text, spec, _sides(spec, form, box), entry.key.span, box)
        is_prefixed = is_yes(spec.get("per_player")) or shared[form.named] > 1
        _add(order, form.plan(order), f"{order.name}." if is_prefixed and form.named else "")
    _check_turn(game, box)


def _form_of(entry: Entry, box: Box) -> tuple[Mapping, Form]:
    spec = spec_of(entry.value)
    if (hexes := spec.scalar("hexes")) and plain_value(hexes) is False:
        spec = without(spec, "hexes")
    given = [form for form in FORMS if spec.get(form.key) is not None]
    form = given[0] if given else grid.FORM
    surplus = [other for other in given[1:] if other.key not in form.further]
    if (surplus or not given) and isinstance(entry.value, Mapping):
        keys = listed(sorted(f"`{each.key}`" for each in FORMS))
        message = f"the board {entry.key.text} needs exactly one of {keys}"
        box.report.error("bad-value" if given else "missing-key", entry.key.span, message)
    for key, written in spec.entries.items():
        takers = [other.key for other in FORMS if key in other.further]
        if takers and key not in form.further and all(key != other.key for other in FORMS):
            message = f"only a board with `{takers[-1]}` has `{key}`"
            box.report.error("bad-value", written.key.span, message)
    return spec, form


def _sides(spec: Mapping, form: Form, box: Box) -> frozenset[SiteKind]:
    words = [word for word in spec.items("with") if isinstance(word, Scalar)]
    for word in (word for word in words if _SIDES[word.text] not in form.sides):
        box.report.error("bad-value", word.span, f"a board with `{form.key}` has no {word.text}")
    return frozenset(_SIDES[word.text] for word in words).intersection(form.sides)


def _add(order: Order, plan: Plan, prefix: str) -> None:
    box, layout, sites = order.box, order.box.layout, plan.shape.sites
    per_player = is_yes(order.spec.get("per_player"))
    owners: list[int | None] = list(range(layout.players)) if per_player else [None]
    wanted = len(layout.places) + len(sites) * len(owners)
    box.check_room(wanted, limits.PLACES, "places", order.span)
    box.spend(sum(map(len, plan.attributes)) * (len(owners) - 1), order.span)
    seen_by, starts = word_at(order.spec, "seen_by", "everyone"), []
    for owner in owners:
        starts.append(len(layout.places))
        stem = prefix if owner is None else f"{seat_name(owner)}.{prefix}"
        for site, attributes in zip(sites, plan.attributes, strict=True):
            place = Place(stem + site.name, order.name, seen_by, owner, position=site.position)
            place.attributes.update(attributes)
            layout.places.append(place)
    layout.boards[order.name] = Board(
        order.name, plan.shape, tuple(starts), per_player, plan.first_number
    )
    for place_number, span in enumerate(plan.spans, starts[0]):
        box.named_sites[place_number] = span


def _check_turn(game: Mapping, box: Box) -> None:
    if turn := game.mapping("look").scalar("turn"):
        known = game.mapping("variables").mapping("per_piece").entries
        if turn.text in known:
            box.changed_rows |= {("look", "turn"), ("variables", turn.text)}
            return
        message = f'no variable under `per_piece` is called "{turn.text}", so no piece turns'
        advice = choices_help("variable", turn.text, known) if known else ""
        box.idle_rows["look", "turn"] = Diagnostic("unused", message, turn.span, advice, "warning")


def type_cells(box: Box) -> None:
    places = box.layout.places
    lists = {name: () for place in places for name in place.attributes if box.holds_list(name)}
    for place in places:
        written = lists | place.attributes
        place.attributes.update({name: box.typed(name, value) for name, value in written.items()})
    ids = Counter(place.id for place in places) if box.named_sites else Counter()
    for number, span in box.named_sites.items():
        if ids[places[number].id] > 1:
            message = f'another place is called "{places[number].id}" already'
            box.report.error("duplicate-name", span, message, "Choose another name.")
