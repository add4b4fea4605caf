"""Who sees which front: the one filter behind views, events, moves, samples and search.

A set of viewers is a bit mask: one bit for each seat, then one for spectators.
"""

from rulekit.runtime.box import SEEN_BY
from rulekit.runtime.table import Table

EVERYONE = -1
_ALL, _OWNER, _NOBODY, _TEAM = map(SEEN_BY.index, ("everyone", "owner", "nobody", "team"))


def viewers(t: Table, piece: int) -> int:
    box = t.box
    place = t.where[piece]
    seen_by = box.piece_seen_by[piece]
    if seen_by is None:
        seen_by = box.place_seen_by[place]
    if seen_by == _ALL or t.face_up[piece]:
        return EVERYONE
    owner = box.place_owners[place]
    if owner is None:
        owner = box.own_owners[piece]
    if seen_by == _NOBODY or owner is None:
        return 0
    if seen_by == _TEAM:
        return box.mates[owner]
    # Spectators do not see what only the others see, or a player could ask one.
    return 1 << owner if seen_by == _OWNER else (1 << box.players) - 1 - (1 << owner)


def sees(t: Table, seat: int, piece: int) -> bool:
    return not t.box.has_secrets or viewers(t, piece) >> seat & 1 == 1
