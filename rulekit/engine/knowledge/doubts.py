"""Lists what one seat does not know, in an order that the seat could work out for itself."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulekit.engine.knowledge import hints, sight
from rulekit.engine.knowledge.journeys import unseen
from rulekit.engine.knowledge.memory import ANY_FRONT, Memory, by_look
from rulekit.engine.knowledge.variables import unknown_words
from rulekit.model.types import Value
from rulekit.runtime.samples import (
    ON_PIECES,
    UNHINTED,
    UNKNOWN,
    Doubts,
    pieces_in_answer,
    pieces_in_given,
    pieces_in_list,
    pieces_in_queue,
    pieces_in_stack,
)
from rulekit.runtime.table import Table
from rulekit.runtime.words import put, skip, take1


def as_known(table: Table, seat: int) -> tuple[Table, Memory | None]:
    """A copy without rivals' sealed moves, unseen values, or any trace of how the game has run."""
    assert table.observer is not None
    world = table.unobserved_copy()
    world.rigged, world.answer, world.fuel = [], [], world.budget
    world.seed = world.work = world.mover = 0
    if world.ask is None:
        world.given = []
    dropped = [other for other, answer in enumerate(world.sealed) if answer and other != seat]
    for other in dropped:
        world.sealed[other].clear()
    if dropped:
        world.move_count -= len(dropped)
        world.waiting = sorted(world.waiting + dropped)
    for slot in unknown_words(table, seat):
        world.words[slot] = UNKNOWN
    memories = table.observer.memories
    if not memories:
        return world, None
    memory = memories[seat].copy()
    if common := hints.common_memory(table, memories):
        hints.add_shared(world, memory, seat, common)
    return world, memory


def list_doubts(world: Table, seat: int, memory: Memory) -> Doubts:
    doubts, fronts = Doubts(), world.box.fronts
    _loosen_variables(world, seat, doubts)
    for place, positions, tokens in _jumbles(world, seat, memory, doubts):
        doubts.jumbles.append(place)
        put(doubts.jumbles, positions)
        put(doubts.jumbles, tokens)
    numbers = {group: number for number, group in enumerate(dict.fromkeys(memory.groups))}
    doubts.group_of = [numbers[group] for group in memory.groups]
    doubts.starts = [0]
    for group in numbers:
        doubts.fronts += sorted([fronts[member] for member in group])
        doubts.starts.append(len(doubts.fronts))
    doubts.unknown_side = [False] * len(fronts)
    for die in world.layout.dice:
        doubts.unknown_side[die] = die in memory.unknown_dice or len(memory.groups[die]) > 1
    if memory.sets:
        rows = {known: row * len(fronts) for row, known in enumerate(distinct_sets(memory))}
        doubts.rows = [rows.get(memory.set_of(token), UNHINTED) for token in range(len(fronts))]
        doubts.allowed = [bool(known >> at & 1) for known in rows for at in range(len(fronts))]
    return doubts


def distinct_sets(memory: Memory) -> list[int]:
    """In the order of their rows in `Doubts.allowed`."""
    return sorted(set(memory.sets.values()))


def _sort_sealed_sets(world: Table, seat: int) -> None:
    """A set from a hand is kept in the hand's true order, which even its owner may not know."""
    answer, ask, at = world.sealed[seat], world.pending, 1
    if not (answer and ask):
        return
    for kind in ask.offers[answer[0]].action.kinds:
        pieces = take1(answer, at) if kind.of and kind.of.kind == "piece" else ()
        if any(world.box.is_hand[world.where[piece]] for piece in pieces):
            ranked = sorted((world.where[p], _outward(world, seat, p), p) for p in pieces)
            answer[at + 1 : at + 1 + len(pieces)] = [piece for *_, piece in ranked]
        at = skip(answer, at, kind.depth)


def _outward(world: Table, seat: int, piece: int) -> Value:
    """Sorts pieces by what the seat sees of them."""
    if sight.sees(world, seat, piece):
        secrets = [repr(world.words[offset + piece]) for offset in world.box.secret_marks]
        return 0, sight.front_order(world, piece), world.face_up[piece], secrets
    return 1, sight.look(world, piece)


def _held_in_variables(world: Table, *holders: str) -> Iterator[int]:
    for variable in world.layout.variables:
        if variable.type.innermost.kind == "piece" and variable.holder in holders:
            for slot in range(variable.offset, variable.offset + variable.size):
                if variable.type.of:
                    yield from (world.lists[slot][at] for at in pieces_in_list(world, slot))
                elif world.words[slot] is not None:
                    yield world.words[slot]


def _loosen_variables(world: Table, seat: int, doubts: Doubts) -> None:
    """Of an unseen piece in a pile or hand, a variable shows only the place and the back."""
    held = _held_in_variables(world, "game", "player", "team", "cell", "piece")
    places = {world.where[piece] for piece in unseen(world, 1 << seat, held)}
    loose = {
        piece
        for place in places
        if not world.box.is_spread[place]
        for piece in unseen(world, 1 << seat, world.at[place])
    }
    if not loose:
        return
    doubts.loose = [piece in loose for piece in range(world.box.pieces)]
    for variable in world.layout.variables:
        if variable.type.innermost.kind == "piece":
            size = ON_PIECES if variable.holder == "piece" else variable.size
            doubts.holders += [variable.offset, size, int(bool(variable.type.of))]


def _held(world: Table, loose: Sequence[bool]) -> dict[int, int]:
    """The pieces that anything holds, numbered in a public order, less those to be drawn anew."""

    def kept(*holders: str) -> list[int]:
        return [p for p in _held_in_variables(world, *holders) if not (loose and loose[p])]

    # These come in the order of their holders' fronts, so they all get one number.
    held = dict.fromkeys(kept("piece"), 0)
    for piece in kept("game", "player", "team", "cell"):
        held.setdefault(piece, len(held))
    holders = [(world.stack, pieces_in_stack(world)), (world.given, pieces_in_given(world))]
    holders += [(world.queue, pieces_in_queue(world))]
    holders += [(answer, pieces_in_answer(world, answer)) for answer in world.sealed]
    for words, positions in holders:
        for at in positions:
            held.setdefault(words[at], len(held))
    return held


def _jumbles(
    world: Table, seat: int, memory: Memory, doubts: Doubts
) -> Iterator[tuple[int, list[int], list[int]]]:
    """Each set of tokens whose order the seat does not know, after their place and positions."""
    _sort_sealed_sets(world, seat)
    held = _held(world, doubts.loose)
    places = world.layout.places
    # Which token is held may be a secret: somebody picked it, or it was shuffled since.
    doubtful = {
        world.where[piece]
        for piece in unseen(world, 1 << seat, held)
        if memory.is_jumbled(world, world.where[piece])
    }
    mixed = []
    for place in sorted(doubtful):
        if not places[place].spread:
            mixed += _mix_up(world, seat, memory, place, held)
    loose = {
        place: pieces if places[place].is_hand else unseen(world, 1 << seat, pieces)
        for place, pieces in enumerate(world.at)
        if len(pieces) > 1 and memory.is_jumbled(world, place)
    }
    order = _public_order(world, seat, memory, held, {p for ps in loose.values() for p in ps})
    for tokens in mixed:
        put(doubts.swaps, sorted(tokens, key=order.__getitem__))
    for place in loose:
        pile = world.at[place]
        alike: dict[Value, list[int]] = defaultdict(list)
        for position, piece in enumerate(pile):
            if piece in order:
                alike[places[place].is_hand or sight.look(world, piece)].append(position)
        for positions in alike.values():
            yield place, positions, sorted([pile[at] for at in positions], key=order.__getitem__)


def _mix_up(
    world: Table, seat: int, memory: Memory, place: int, held: dict[int, int]
) -> list[list[int]]:
    """Forgets which token here is which. Gives those of a hand that a sample deals sets among."""
    pieces, mixed = unseen(world, 1 << seat, world.at[place]), []
    sets = {piece: memory.set_of(piece) for piece in pieces}
    memory.confuse(world, pieces)
    memory.jumble(world, place)
    if world.box.is_hand[place]:
        for _, alike in sorted(by_look(world, pieces).items()):
            ordered = sorted([sets[piece] for piece in alike])
            if ordered[0] != ordered[-1]:
                alike.sort(key=lambda piece: held.get(piece, -1))
                memory.sets.update(
                    (p, s) for p, s in zip(alike, ordered, strict=True) if s != ANY_FRONT
                )
                mixed.append(alike)
    return mixed


def _public_order(
    world: Table, seat: int, memory: Memory, held: dict[int, int], loose: set[int]
) -> dict[int, Value]:
    """A sort key for each loose token. Tokens that tie can swap without changing anything."""
    layout = world.layout
    indexes = {piece: index for pieces in world.at for index, piece in enumerate(pieces)}

    def token(piece: int) -> Value:
        if piece not in loose:
            return world.where[piece], indexes[piece]
        fronts = memory.set_of(piece)
        known_value = piece in layout.dice and piece not in memory.unknown_dice
        side = sight.front_order(world, piece)[1] if known_value else -1
        return (
            world.where[piece],
            -1,
            _outward(world, seat, piece),
            held.get(piece, -1),
            side,
            fronts,
        )

    groups = {memory.groups[piece] for piece in loose}
    tokens = {piece: token(piece) for group in groups for piece in group}
    ranked = sorted(
        groups,
        key=lambda g: (sorted([layout.fronts[p] for p in g]), sorted([tokens[p] for p in g])),
    )
    ranks = {group: rank for rank, group in enumerate(ranked)}
    return {piece: (ranks[memory.groups[piece]], tokens[piece]) for piece in loose}
