"""Makes a seat lose track of unseen pieces."""

from collections import defaultdict
from random import Random

from rulekit.api import State, table_of
from rulekit.engine.knowledge import sight
from rulekit.model.types import Value


def hazy_sample(state: State, seat: int, forget: float, random: Random) -> State:
    """A sample whose own samples lack each thing that the seat knew, with the chance `forget`.

    It forgets in a sample, not in a copy, so that what is lost cannot depend on a secret.
    """
    world = state.sample(seat, seed=random.getrandbits(64))
    table = table_of(world)
    if not (table.observer and table.observer.memories):
        return world
    memory = table.observer.memories[seat]
    by_look: dict[Value, dict[frozenset[int], int]] = defaultdict(dict)
    for pieces in table.at:
        for piece in pieces:
            if not sight.sees(table, seat, piece):
                by_look[sight.look(table, piece)].setdefault(memory.groups[piece], piece)
    for groups in by_look.values():
        lost = [piece for piece in groups.values() if random.random() < forget]
        memory.unknown_dice |= table.layout.dice.intersection(lost)
        # What is lost joins the pieces that the seat knew least about.
        vaguest = max(groups, key=len)
        memory.confuse(table, [*lost, groups[vaguest]] if len(vaguest) > 1 else lost)
    return world
