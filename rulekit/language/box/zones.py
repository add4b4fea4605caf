"""Makes the zones that a game declares, and reads what `each` stands for."""

import re

from rulekit.language.box.inventory import Box, is_yes, spec_of, word_at
from rulekit.language.box.teams import need_fixed_teams
from rulekit.model import limits, types
from rulekit.model.layout import Place, Zone, seat_name
from rulekit.model.types import Type
from rulekit.model.wording import choices_help
from rulekit.reader import Entry, Mapping, Node, Scalar, Sequence

_LIST_OF_WORDS = re.compile(r"\s*\[([\w\s,]*)\]\s*")


def make_zones(game: Mapping, box: Box) -> None:
    for entry in game.mapping("zones"):
        _make_zone(entry, game, box)


def _make_zone(entry: Entry, game: Mapping, box: Box) -> None:
    name, spec, layout = entry.key.text, spec_of(entry.value), box.layout
    for one, other in ("count", "each"), ("per_player", "per_team"):
        if all(spec.get(key) and word_at(spec, key) != "no" for key in (one, other)):
            message = f"a zone has either `{one}` or `{other}`"
            box.report.error("bad-value", spec.entries[other].key.span, message, "Remove one.")
    per_team = is_yes(spec.get("per_team"))
    if per_team:
        need_fixed_teams("per_team", spec.entries["per_team"].key.span, game, box)
    per_player = per_team or is_yes(spec.get("per_player"))
    keys = read_keys(name, each, game, box) if (each := spec.get("each")) else None
    count = len(keys.members) if keys else box.constants.count(spec.get("count"))
    counted = bool(keys or spec.get("count"))
    owners: list[int | None] = [None]
    if per_player:
        owners = [layout.team_of(seat)[0] if per_team else seat for seat in range(layout.players)]
    wanted = len(layout.places) + count * len(set(owners))
    box.check_room(wanted, limits.PLACES, "places", entry.key.span)
    seen_by, spread = word_at(spec, "seen_by", "everyone"), word_at(spec, "layout") == "spread"
    if per_team and seen_by == "owner":
        seen_by = "team"
    rows = {}
    for owner in dict.fromkeys(owners):
        team = layout.team_name(owner) if per_team and owner is not None else None
        stem = name if owner is None else f"{team or seat_name(owner)}.{name}"
        rows[owner] = tuple(range(len(layout.places), len(layout.places) + count))
        for index in range(1, count + 1):
            key = keys.members[index - 1] if keys else None
            word = re.sub(r"[\s,\[\]]+", "_", key) if key else index
            place_id, number = (f"{stem}[{word}]", index) if counted else (stem, None)
            layout.places.append(
                Place(place_id, name, seen_by, owner, number, spread, team=team, key=key)
            )
    places = tuple(rows[owner] for owner in owners)
    layout.zones[name] = Zone(name, per_player, counted, seen_by, places, per_team, keys)


def read_keys(name: str, each: Node, game: Mapping, box: Box) -> Type:
    """Its `members` are the keys, numbers being their digits. Its `noun` is their source."""
    words: list[str] = []
    if isinstance(each, Sequence):
        words = [item.text for item in each.items if isinstance(item, Scalar)]
    elif isinstance(each, Scalar):
        name, kind = each.text, box.layout.attributes.get(each.text, types.UNKNOWN).innermost
        if kind.kind == "name":
            return kind.certain()
        if kind.kind == "number":
            words = list(map(str, sorted(n for _, n in box.values[name] if type(n) is int)))
        elif name == "type":
            words = list(game.mapping("pieces").entries)
        elif listing := _LIST_OF_WORDS.fullmatch(word_at(game.mapping("define"), name)):
            words = listing[1].replace(",", " ").split()
            box.changed_rows.add(("define", name))
    if not words and isinstance(each, Scalar | Sequence):
        known = [n for n, kind in box.layout.attributes.items() if kind.kind in ("name", "number")]
        message = "`each` needs an attribute that holds names or numbers, or a list of names"
        box.report.error("bad-value", each.span, message, choices_help("attribute", name, known))
    are_numbers = words and all(re.fullmatch("0|-?[1-9][0-9]{0,14}", word) for word in words)
    return Type("number" if are_numbers else "name", members=tuple(dict.fromkeys(words)), noun=name)
