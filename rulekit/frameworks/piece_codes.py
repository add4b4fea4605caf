"""Numbers the pieces among which a seat chooses, by what the seat sees of them and no more."""

from collections import defaultdict
from collections.abc import Mapping

from rulekit.engine.answers import Answer
from rulekit.engine.notation.moves import Describer
from rulekit.frameworks.numbering import Code, PieceSlots
from rulekit.runtime.choices import Groups
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table
from rulekit.runtime.words import Words

# A place, and a position in it.
_Spot = tuple[int, int]


def piece_codes(
    table: Table, seat: int, slots: PieceSlots, start: int, groups: Mapping[Answer, Groups]
) -> dict[Answer, list[Code]]:
    """A code for each group of pieces that are one choice, after each beginning of an answer."""
    describer = Describer(table, seat)
    codes: dict[Answer, list[Code]] = {so_far: [()] * len(groups[so_far]) for so_far in groups}
    faces: dict[int, list[tuple[Answer, int]]] = defaultdict(list)
    unseen: dict[tuple[Answer, int], _Spot] = {}
    for so_far, alike in groups.items():
        for at, group in enumerate(alike):
            piece, place = group[0], table.where[group[0]]
            if place in slots.of_site and table.at[place][-1] in group:
                codes[so_far][at] = (start + slots.of_site[place],)
            elif sees(table, seat, piece):
                faces[slots.of_face[table.box.fronts[piece], table.sides[piece]]].append(
                    (so_far, at)
                )
            else:
                # In a hand this is not its true position, which would tell the hand's order.
                unseen[so_far, at] = place, describer.names(so_far)[piece].rank[-1]

    def spot(group: Words) -> _Spot:
        return table.where[group[0]], min(map(describer.namer.position, group))

    for slot, sharing in faces.items():
        spots = [spot(groups[so_far][at]) for so_far, at in sharing] if sharing[1:] else [(0, 0)]
        ranks = _ranks(spots)
        for (so_far, at), own in zip(sharing, spots, strict=True):
            codes[so_far][at] = (start + slot + ranks[own],)
    if unseen:
        positions = _in_a_row(table, list(unseen.values()))
        for (so_far, at), own in unseen.items():
            codes[so_far][at] = (start + slots.of_unseen + positions[own],)
    return codes


def _ranks(spots: list[_Spot]) -> dict[_Spot, int]:
    return {spot: rank for rank, spot in enumerate(sorted(set(spots)))}


def _in_a_row(table: Table, spots: list[_Spot]) -> dict[_Spot, int]:
    """Positions go on from one place to the next. Only spreads with many gaps can overrun."""
    slots = table.observer.slots if table.observer else {}
    starts, width = {}, 0
    for place in sorted({place for place, _ in spots}):
        pile, starts[place] = table.at[place], width
        width += max(map(slots.__getitem__, pile)) if table.box.is_spread[place] else len(pile)
    if width > table.box.pieces:
        return _ranks(spots)
    return {(place, position): starts[place] + position - 1 for place, position in spots}
