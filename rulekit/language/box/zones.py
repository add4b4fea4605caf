"""Makes the zones that a game declares."""

from rulekit.language.box.inventory import Box, is_yes, spec_of, word_at
from rulekit.model import limits
from rulekit.model.layout import Place, Zone, seat_name
from rulekit.reader import Entry, Mapping


def make_zones(game: Mapping, box: Box) -> None:
    for entry in game.mapping("zones"):
        _make_zone(entry, box)


def _make_zone(entry: Entry, box: Box) -> None:
    name, spec, layout = entry.key.text, spec_of(entry.value), box.layout
    per_player, counted = is_yes(spec.get("per_player")), spec.get("count") is not None
    count = box.constants.count(spec.get("count"))
    owners: list[int | None] = list(range(layout.players)) if per_player else [None]
    box.check_room(
        len(layout.places) + count * len(owners), limits.PLACES, "places", entry.key.span
    )
    seen_by, spread = word_at(spec, "seen_by", "everyone"), word_at(spec, "layout") == "spread"
    rows = []
    for owner in owners:
        stem = name if owner is None else f"{seat_name(owner)}.{name}"
        rows.append(tuple(range(len(layout.places), len(layout.places) + count)))
        for index in range(1, count + 1):
            place_id, number = (f"{stem}[{index}]", index) if counted else (stem, None)
            layout.places.append(Place(place_id, name, seen_by, owner, number, spread))
    layout.zones[name] = Zone(name, per_player, counted, seen_by, tuple(rows))
