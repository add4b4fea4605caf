"""Builds a possible world from what one seat knows, and from nothing else.

`doubts` lists what the seat does not know, and `runtime.samples` deals from that.
"""

from contextlib import suppress

from rulekit.engine import views
from rulekit.engine.chance import Chance
from rulekit.engine.knowledge import hints
from rulekit.engine.knowledge.doubts import as_known, distinct_sets, list_doubts
from rulekit.engine.knowledge.journeys import unseen
from rulekit.engine.knowledge.memory import Memory, present_sight
from rulekit.engine.knowledge.variables import shown_in_sample
from rulekit.engine.notation.moves import legal_moves
from rulekit.engine.observer import Observer
from rulekit.model.functions import Fault
from rulekit.model.types import Value
from rulekit.runtime.samples import UNHINTED, Doubts, deal_sample
from rulekit.runtime.table import Table

_SEEDS = 1 << 53
_MOST_DRAWS = 200


def sample(table: Table, seat: int, chance: Chance) -> Table:
    """Draws again while drawn variables change what the seat is asked, but not for ever."""
    world = first_sample(table, seat, chance)
    if table.box.has_secret_variables and (asked := _asked(table, seat)):
        for _ in range(_MOST_DRAWS - 1):
            if _asked(world, seat) == asked:
                break
            world = first_sample(table, seat, chance)
    return world


def _asked(table: Table, seat: int) -> Value:
    with suppress(Fault):
        return list(legal_moves(table, seat)[0]), views.prompt(table, seat)
    return None


def first_sample(table: Table, seat: int, chance: Chance) -> Table:
    """If a rule gives a secret away through the seat's moves, they may differ in this one."""
    true = table.observer
    assert true is not None
    world, memory = as_known(table, seat)
    world.seed, slots = chance.below(_SEEDS), true.slots
    doubts = list_doubts(world, seat, memory) if memory else Doubts()
    memories = []
    if memory:
        deal_sample(world, doubts)
        slots = {doubts.dealt[token]: slot for token, slot in slots.items()}
        memories = _memories(table, world, seat, _carried_over(memory, doubts))
    world.chance = chance
    world.observer = observer = Observer(world, remembers=False)
    observer.slots, observer.memories = dict(slots), memories
    own = true.sealed_texts.get(seat)
    observer.sealed_texts = {} if own is None else {seat: own}
    if memory:
        observer.shown = shown_in_sample(true.shown, seat, doubts.dealt)
    if table.over:
        with suppress(Fault):
            observer.teams = views.teams(table)
    return world


def doubts_of(table: Table, seat: int) -> tuple[Table, Doubts]:
    """All that `deal_sample` needs, for a caller that wants many samples and no observer."""
    world, memory = as_known(table, seat)
    return world, list_doubts(world, seat, memory) if memory else Doubts()


def _memories(table: Table, world: Table, seat: int, own: Memory) -> list[Memory]:
    """The other seats know what they see, and what all were shown."""
    assert table.observer is not None
    seats = range(world.layout.players)
    memories = [own if other == seat else present_sight(world, other) for other in seats]
    if common := hints.common_memory(table, table.observer.memories):
        common = hints.common_in_sample(world, common, hints.sets_by_spot(table, common))
        for other in seats:
            if other != seat:
                memories[other].sets = {
                    piece: common.sets[piece] for piece in unseen(world, 1 << other, common.sets)
                }
                memories[other].jumbled = common.jumbled
        memories.append(common)
    return memories


def _carried_over(memory: Memory, doubts: Doubts) -> Memory:
    groups, dealt = memory.groups[:], doubts.dealt
    for group in set(memory.groups):
        renumbered = frozenset([dealt[token] for token in group])
        for piece in renumbered:
            groups[piece] = renumbered
    carried = Memory(groups, memory.jumbled, frozenset(dealt[die] for die in memory.unknown_dice))
    sets = distinct_sets(memory)
    for token, row in enumerate(doubts.dealt_rows):
        if row != UNHINTED:
            carried.sets[dealt[token]] = sets[row // len(dealt)]
    return carried
