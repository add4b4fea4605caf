"""What hints have told about pieces: for each, a set of the fronts that it may have.

A seat's memory has its own sets. What all were shown is also kept in the spectators' memory, which
is made at the first such hint and comes after the seats'. Where order is unknown, the sets of two
memories are never paired by piece, since that would tell which piece is which.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, reduce
from operator import or_

from rulekit.engine.knowledge.journeys import unseen
from rulekit.engine.knowledge.memory import ANY_FRONT, Memory, by_look, present_sight
from rulekit.engine.knowledge.sight import look, viewer_bit, viewers
from rulekit.model.layout import Layout
from rulekit.model.types import Value
from rulekit.runtime.matching import matched
from rulekit.runtime.table import Table

# A place, and the look of some pieces in it, or else one's position.
Spot = tuple[int, Value]


def sets_by_answer(pieces: Iterable[int], answers: Sequence[Value]) -> dict[int, int]:
    """For each of the pieces, all the fronts that would have given its answer."""
    fronts: dict[Value, int] = defaultdict(int)
    for front, answer in enumerate(answers):
        fronts[answer] |= 1 << front
    return {piece: fronts[answers[piece]] for piece in pieces}


def narrow(table: Table, memory: Memory, bit: int, told: Mapping[int, int]) -> None:
    """A viewer learns that each of these pieces has one of these fronts."""
    hinted, idle = unseen(table, bit, told), set[int]()
    for place in {table.where[piece] for piece in hinted}:
        if not memory.is_jumbled(table, place):
            continue
        here = unseen(table, bit, table.at[place])
        if table.box.is_hand[place]:
            for alike in by_look(table, here).values():
                idle.update(_match_answers(table, memory, alike, told))
        else:
            # The hint gives positions, which mean something again once all there are alike.
            memory.confuse(table, here)
            memory.jumbled -= {place}
    for piece in hinted:
        if piece not in idle:
            memory.sets[piece] = memory.set_of(piece) & told[piece]


def _match_answers(
    table: Table, memory: Memory, alike: list[int], told: Mapping[int, int]
) -> list[int]:
    """Merges the pieces of a hand of which the viewer cannot say what each answered, if anything.

    Gives the pieces whose answers are no news, since as many there were known to give them.
    """
    answers = {piece: told.get(piece, ANY_FRONT) for piece in alike}
    if len(set(answers.values())) == 1:
        return []
    masks = {g: sum(1 << member for member in g) for g in {memory.groups[p] for p in alike}}
    possible = {piece: memory.set_of(piece) & masks[memory.groups[piece]] for piece in alike}
    idle = []
    if ANY_FRONT in answers.values():
        for answer, count in Counter(told[piece] for piece in alike if piece in told).items():
            sure = [piece for piece in alike if not possible[piece] & ~answer]
            if len(sure) >= count:
                memory.sets.update({piece: memory.set_of(piece) & answer for piece in sure})
                idle += [piece for piece in alike if answers[piece] == answer]
    given = {ANY_FRONT if piece in idle else answers[piece] for piece in alike}
    memory.confuse(table, [p for p in alike if sum(bool(possible[p] & a) for a in given) > 1])
    return idle


def common_memory(table: Table, memories: Sequence[Memory]) -> Memory | None:
    return memories[-1] if len(memories) > table.layout.players else None


def _shared(table: Table, common: Memory, own: Memory, bit: int, place: int) -> dict[int, int]:
    """What all were shown of each piece in a place, as far as this viewer can say which it is."""
    pieces = unseen(table, viewer_bit(table.layout, None), table.at[place])
    if not (common.is_jumbled(table, place) or own.is_jumbled(table, place)):
        return {piece: common.set_of(piece) for piece in pieces}
    found = {}
    for alike in by_look(table, pieces).values():
        sets = set(map(common.set_of, alike))
        for piece in alike:
            is_seen = viewers(table, piece) & bit
            found[piece] = reduce(or_, [s for s in sets if not is_seen or s >> piece & 1], 0)
    return found


def add_shared(table: Table, memory: Memory, seat: int, common: Memory) -> None:
    """Narrows a seat's sets by what all were shown, also while the seat saw those fronts."""
    for place in {table.where[piece] for piece in common.sets}:
        for piece, fronts in _shared(table, common, memory, 1 << seat, place).items():
            if fronts != ANY_FRONT and not viewers(table, piece) >> seat & 1:
                memory.sets[piece] = memory.set_of(piece) & fronts


def sets_in_view(table: Table, seat: int | None, place: int, pieces: Sequence[int]) -> list[int]:
    """A set for each of a place's pieces, which are in the order of the viewer's view."""
    memories = table.observer.memories if table.observer else ()
    number, common = table.layout.players if seat is None else seat, common_memory(table, memories)
    if number >= len(memories) or not (memories[number].sets or (common and common.sets)):
        return []
    own, bit = memories[number], 1 << number
    shared = _shared(table, common, own, bit, place) if common else {}
    sets = {piece: own.set_of(piece) & shared.get(piece, ANY_FRONT) for piece in pieces}
    if own.is_jumbled(table, place):
        for alike in by_look(table, unseen(table, bit, pieces)).values():
            ordered = sorted([sets[piece] for piece in alike])
            if not table.box.is_hand[place]:
                ordered = [reduce(or_, ordered)] * len(alike)
            sets.update(zip(alike, ordered, strict=True))
    return list(sets.values())


@lru_cache(maxsize=512)
def narrowed(layout: Layout, back: int, fronts: int) -> dict[str, list[Value]]:
    """The values that are left of each attribute for which a set rules some out."""
    alike = [piece for piece, other in enumerate(layout.backs) if other == back]
    found = {}
    for name in layout.pieces[back].type.attributes:
        values = {piece: layout.pieces[piece].attributes.get(name) for piece in alike}
        every = dict.fromkeys(values.values())
        left = {value for piece, value in values.items() if fronts >> piece & 1}
        if len(left) < len(every):
            found[name] = [layout.spelt(v, layout.attributes[name]) for v in every if v in left]
    return found


def _spots(table: Table, common: Memory, places: Iterable[int]) -> dict[Spot, list[int]]:
    """The pieces that spectators do not see, with those together that they cannot keep apart."""
    spots = defaultdict(list)
    for place in places:
        is_jumbled = common.is_jumbled(table, place)
        for position, piece in enumerate(table.at[place]):
            if not viewers(table, piece) >> table.layout.players & 1:
                spots[place, look(table, piece) if is_jumbled else position].append(piece)
    return spots


def sets_by_spot(table: Table, common: Memory) -> dict[Spot, list[int]]:
    """What all were shown, in a form that says nothing of the true deal."""
    spots = _spots(table, common, {table.where[piece] for piece in common.sets})
    return {spot: sorted(map(common.set_of, spots[spot])) for spot in sorted(spots)}


def common_in_sample(world: Table, common: Memory, sets: dict[Spot, list[int]]) -> Memory:
    """The spectators' memory in a sample, with each set on a piece that it fits."""
    memory = present_sight(world, world.layout.players)
    memory.jumbled = common.jumbled
    spots = _spots(world, common, {place for place, _ in sets})
    for spot, wanted in sets.items():
        pieces = spots.get(spot, [])
        for piece, fronts in zip(pieces, _fitted(world, wanted, pieces), strict=True):
            if fronts != ANY_FRONT and fronts >> piece & 1:
                memory.sets[piece] = fronts
    return memory


def _fitted(world: Table, sets: list[int], pieces: list[int]) -> list[int]:
    count = len(pieces)
    if len(set(sets)) > 1 and len(sets) == count:
        allowed = [bool(fronts >> piece & 1) for fronts in sets for piece in pieces]
        rows = range(0, len(allowed), count)
        if takers := matched(world, range(count), allowed, rows, [0] * count, [count] * count):
            return [sets[taker] for taker in takers]
    return [reduce(or_, sets)] * count
