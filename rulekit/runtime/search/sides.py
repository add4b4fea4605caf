"""Who plays with whom, in the present sample. A side is a mask of seats: a team, or a lone seat."""

from collections.abc import Sequence

from rulekit.runtime.table import Table, refuel

# Under 1, so that a gain for everybody counts in a game that is played together.
_ENVY = 0.9


def sides_of(t: Table) -> list[int]:
    """Each seat's side. Of several teams that hold a seat, the first counts."""
    sides, taken = [1 << seat for seat in range(t.box.players)], 0
    refuel(t)
    for team in t.program.teams:
        side = mask_of(team.members(t)) & ~taken
        taken |= side
        for seat in range(t.box.players):
            if side >> seat & 1 == 1:
                sides[seat] = side
    return sides


def mask_of(seats: Sequence[int | None]) -> int:
    mask = 0
    for seat in seats:
        if seat is not None:
            mask |= 1 << seat
    return mask


def everyone(t: Table) -> int:
    return (1 << t.box.players) - 1


def count_sides(sides: Sequence[int], seats: int) -> int:
    """How many sides these seats are on."""
    count = 0
    for seat, side in enumerate(sides):
        if seats >> seat & 1 == 1:
            count += 1
            seats &= ~side
    return count


def _mean_of(points: Sequence[int], seats: int) -> float:
    """It is 0 for no seats."""
    total = 0.0
    for seat, own in enumerate(points):
        if seats >> seat & 1 == 1:
            total += own
    return total / max(seats.bit_count(), 1)


def leads_of(t: Table, points: Sequence[int]) -> list[float]:
    """Each seat's points, or its team's average, less those of its average rival."""
    if t.program.teams:
        return [
            _mean_of(points, side) - _ENVY * _mean_of(points, everyone(t) & ~side)
            for side in sides_of(t)
        ]
    total, weight = 0, _ENVY / max(1, len(points) - 1)
    for own in points:
        total += own
    return [own - weight * (total - own) for own in points]


def is_outscored(t: Table, side: int) -> bool:
    """Whether a rival has more points than the side's best member."""
    highest = t.scores[0]
    for score in t.scores:
        highest = max(highest, score)
    for seat, score in enumerate(t.scores):
        if score == highest and side >> seat & 1 == 1:
            return False
    return True


def outright_winners(t: Table) -> int:
    """The side that has beaten all its rivals, or 0. Without rivals a better score may remain."""
    if not t.program.teams:
        return 1 << t.winners[0] if len(t.winners) == 1 else 0
    if not t.winners:
        return 0
    side = sides_of(t)[t.winners[0]]
    return side if side != everyone(t) and mask_of(t.winners) & ~side == 0 else 0


def has_named_winners(t: Table) -> bool:
    """Otherwise the highest score has won, which a team without rivals always has."""
    for ending in t.program.endings:
        if ending.winners and t.ending == ending.number:
            return True
    return False
