"""What the table's `barred` list means: a seat, an action's number, and then fronts of pieces."""

from collections.abc import Sequence

from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table

NO_ACTION = -1


def may_take(t: Table, seat: int, action: int) -> bool:
    return not t.barred or t.barred[0] != seat or t.barred[1] != action


def may_name(t: Table, seat: int, piece: int) -> bool:
    """A piece that the seat cannot see is never barred, or the bar would give its front away."""
    if not t.barred or t.barred[0] != seat:
        return True
    for at in range(2, len(t.barred)):
        if t.barred[at] == t.box.fronts[piece]:
            return not sees(t, seat, piece)
    return True


def may_name_all(t: Table, seat: int, pieces: Sequence[int | None]) -> bool:
    for piece in pieces:
        if piece is not None and not may_name(t, seat, piece):
            return False
    return True
