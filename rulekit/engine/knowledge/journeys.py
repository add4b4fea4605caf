"""What one seat can follow when pieces move, and so what its memory must give up."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rulekit.engine.knowledge.memory import Filter, Memory, by_look
from rulekit.engine.knowledge.sight import viewers
from rulekit.runtime.table import Table

# How pieces were picked out of their place: by position (True), by a filter, or in any other way.
Picking = bool | Filter


class Journey(NamedTuple):
    """`before` and `after` are the piece's viewers at either end."""

    piece: int
    source: int
    target: int
    before: int
    after: int


def unseen(table: Table, bit: int, pieces: Iterable[int]) -> list[int]:
    return [piece for piece in pieces if not viewers(table, piece) & bit]


def follow(
    table: Table,
    memory: Memory,
    bit: int,
    journeys: Sequence[Journey],
    picking: Picking,
    order_told: bool,
) -> None:
    """`order_told` says whether the event lists the seen pieces in the order that they arrived."""
    moved = {journey.piece for journey in journeys}
    blind = [journey for journey in journeys if not journey.before & bit]
    sources = {journey.source for journey in journeys}
    in_order = {
        source for source in sources if picking is True and not memory.is_jumbled(table, source)
    }
    is_mixed = picking is not True and len({journey.source for journey in blind}) > 1
    for source in sorted(sources):
        stayed = [piece for piece in table.at[source] if piece not in moved]
        leaving = [journey for journey in blind if journey.source == source]
        if leaving and source not in in_order and not table.layout.places[source].spread:
            hidden = unseen(table, bit, stayed)
            if is_mixed and memory.sets:
                # Which sets a front could have had depends on which place it came from.
                for alike in by_look(table, hidden + [j.piece for j in leaving]).values():
                    memory.blur(alike)
            _pick_unseen(table, memory, bit, leaving, hidden, picking)
        if not stayed:
            memory.jumbled -= {source}
    if is_mixed:
        _mix_sources(table, memory, bit, blind)
    arrivals = defaultdict(list)
    for journey in journeys:
        if not journey.after & bit:
            arrivals[journey.target].append(journey)
    for target, arrived in arrivals.items():
        told = order_told and all(journey.before & bit for journey in arrived)
        if len(arrived) > 1 and not told and any(j.source not in in_order for j in arrived):
            # The order in which they arrived may depend on their fronts.
            memory.jumble(table, target)
            if table.layout.places[target].spread:
                memory.confuse(table, [journey.piece for journey in arrived])
    memory.see(journey.piece for journey in blind if journey.after & bit)


def _pick_unseen(
    table: Table,
    memory: Memory,
    bit: int,
    leaving: list[Journey],
    stayed: list[int],
    picking: Picking,
) -> None:
    """Unseen pieces left one place, and the seat could not tell from where in it."""
    source = leaving[0].source
    turned = [journey.piece for journey in leaving if journey.after & bit]
    pool = everything = [journey.piece for journey in leaving] + stayed
    memory.jumble(table, source)
    if isinstance(picking, Filter) and memory.apply_filter(table, picking, pool):
        passed = set(picking.passed)
        pool = [piece for piece in pool if piece in passed]
    if memory.tell_apart_if_alike(table, pool):
        return
    if len(turned) == len(leaving):
        memory.confuse_look_alikes(table, turned, pool)
    elif turned or len(leaving) < len(pool) or len({journey.target for journey in leaving}) > 1:
        memory.confuse(table, pool)
        if pool is everything:
            # With nothing left to tell apart, there is no order left to be unsure of.
            memory.jumbled -= {source}


def _mix_sources(table: Table, memory: Memory, bit: int, blind: list[Journey]) -> None:
    """An event does not say which piece came from which place."""
    pieces = [journey.piece for journey in blind]
    fates = {(journey.target, journey.after & bit) for journey in blind}
    if all(journey.after & bit for journey in blind):
        memory.confuse_look_alikes(table, pieces, pieces)
    elif len(fates) > 1:
        memory.confuse(table, pieces)
