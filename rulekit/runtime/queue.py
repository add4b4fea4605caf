"""The triggers that wait their turn, and the moves of pieces that they follow."""

from typing import NoReturn

from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.runtime.hashes import firsts
from rulekit.runtime.library.lists import in_order
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import skip

_FIRINGS = limits.FIRINGS


def empty_queue(t: Table) -> None:
    t.queue.clear()
    t.queue_start = 0
    t.firings = 0


def next_firing(t: Table) -> bool:
    """Moves the first entry to the table's `answer`, if there is one."""
    start = t.queue_start
    if start == len(t.queue):
        empty_queue(t)
        return False
    end = start + 1
    for shape in t.program.queue_shapes[t.queue[start]]:
        end = skip(t.queue, end, shape >> 1)
    t.answer[:] = t.queue[start:end]
    # What is left behind must not give a piece away in a sample.
    for at in range(start, end):
        t.queue[at] = 0
    t.queue_start = end
    return True


def _too_many_firings() -> NoReturn:
    raise Fault(
        "endless-loop",
        f"triggers have fired {limits.FIRINGS:,} times in a row, and this one is next",
        "They set each other off for ever. Give one of them a `when` that ends it.",
    )


def count_firing(t: Table) -> None:
    t.firings += 1
    if t.firings > _FIRINGS:
        _too_many_firings()


def take_crossings(t: Table) -> list[list[int]]:
    """Ends the watch. Gives each piece that has moved, with its origin and where it lies now.

    They come as they moved, except that those from one hand come as the box lists them.
    """
    count = len(t.crossed) >> 1
    pieces = [t.crossed[2 * at + 1] for at in range(count)]
    origins = [t.crossed[2 * at + 2] for at in range(count)]
    t.crossed.clear()
    spend(t, 4 * count)
    if count == 1:
        return [[pieces[0], origins[0], t.where[pieces[0]]]]
    found: list[list[int]] = []
    ranks: list[int] = []
    first_from = firsts(origins)
    for at, first in enumerate(firsts(pieces)):
        if first == at:
            piece, from_hand = pieces[at], t.box.is_hand[origins[at]]
            found.append([piece, origins[at], t.where[piece]])
            front = t.box.fronts[piece] * t.box.places + t.where[piece]
            ranks.append(first_from[at] << 32 | front if from_hand else at << 32)
    return in_order(found, ranks)
