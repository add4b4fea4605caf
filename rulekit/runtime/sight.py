"""Who sees which front and variable: the one filter for views, events, moves, samples and search.

A set of viewers is a bit mask: one bit for each seat, then one for spectators.
"""

from rulekit.runtime.box import HOLDERS, SEEN_BY
from rulekit.runtime.table import Table, owner_of

EVERYONE = -1
_ALL, _OWNER, _NOBODY, _TEAM = map(SEEN_BY.index, ("everyone", "owner", "nobody", "team"))
_OF_GAME, _OF_TEAM, _OF_PIECE, _OF_CELL = map(HOLDERS.index, ("game", "team", "piece", "cell"))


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


def followers(t: Table, piece: int) -> int:
    """Those who can tell a piece from the others in its place, and so can see what lies on it."""
    place = t.where[piece]
    return EVERYONE if t.box.is_spread[place] or len(t.at[place]) == 1 else viewers(t, piece)


def word_viewers(t: Table, slot: int) -> int:
    """Those who see this value of a secret variable without being shown it."""
    sight = t.box.secret_sights[t.box.word_secrets[slot]]
    seen_by, held_by, holder = sight[0], sight[1], slot - sight[2]
    owner: int | None = holder
    if held_by == _OF_PIECE:
        owner = owner_of(t, holder)
    elif held_by == _OF_CELL:
        owner = t.owners[holder]
    if seen_by == _NOBODY or held_by == _OF_GAME or owner is None:
        return 0
    seats = t.box.mates[owner] if seen_by == _TEAM or held_by == _OF_TEAM else 1 << owner
    if seen_by != _OWNER and seen_by != _TEAM:
        seats = (1 << t.box.players) - 1 - seats
    return seats & followers(t, holder) if held_by == _OF_PIECE else seats
