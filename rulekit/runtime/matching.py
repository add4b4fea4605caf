"""Gives each of several takers a front that it may have, at random, whenever that can be done."""

from collections.abc import Sequence

from rulekit.runtime.hashes import random_below
from rulekit.runtime.table import Table

FREE = -1


def matched(
    t: Table,
    fronts: Sequence[int],
    allowed: Sequence[bool],
    rows: Sequence[int],
    starts: Sequence[int],
    ends: Sequence[int],
) -> list[int]:
    """For each of the `fronts` its taker, or FREE. It is empty if some taker must go without.

    Taker n draws from the fronts from `starts[n]` up to `ends[n]`, and may have the front f if
    `allowed[rows[n] + f]`. Every way of serving them all can come up.
    """
    takers = [FREE] * len(fronts)
    choices = [0] * len(fronts)
    for taker, row in enumerate(rows):
        count = 0
        for at in range(starts[taker], ends[taker]):
            if takers[at] == FREE and allowed[row + fronts[at]]:
                choices[count] = at
                count += 1
        if count > 0:
            takers[choices[random_below(t, count)]] = taker
        elif not _make_room(t, fronts, allowed, rows, takers, taker, starts[taker], ends[taker]):
            takers.clear()
            break
    return takers


def _make_room(
    t: Table,
    fronts: Sequence[int],
    allowed: Sequence[bool],
    rows: Sequence[int],
    takers: list[int],
    newcomer: int,
    start: int,
    end: int,
) -> bool:
    """Searches breadth first for a chain of takers that can each move on to another front."""
    count = end - start
    # The fronts that were reached, and for each the entry whose taker would move on to it.
    reached, sources = [FREE], [FREE]
    is_reached = [False] * count
    entry = 0
    while entry < len(reached):
        row = rows[takers[reached[entry]] if entry > 0 else newcomer]
        shift = random_below(t, count)
        for step in range(count):
            at = start + (shift + step) % count
            if allowed[row + fronts[at]] and not is_reached[at - start]:
                if takers[at] == FREE:
                    while entry > 0:
                        takers[at] = takers[reached[entry]]
                        at = reached[entry]
                        entry = sources[entry]
                    takers[at] = newcomer
                    return True
                is_reached[at - start] = True
                reached.append(at)
                sources.append(entry)
        entry += 1
    return False
