"""Builds a possible world from what one seat knows, and from nothing else.

A piece's number stands for its front, so a sample gives each token another piece's number. Every
choice below is made in an order that the seat could work out for itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from rulekit.engine import sight
from rulekit.engine.chance import Chance
from rulekit.engine.memory import Memory
from rulekit.engine.observer import Observer
from rulekit.engine.table import Table
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Type, Value

Renumber = Callable[[int], int]


def sample(table: Table, seat: int, chance: Chance) -> Table:
    assert table.observer is not None
    world = table.unobserved_copy()
    world.rigged = ()
    _drop_sealed(world, seat)
    slots = table.observer.slots
    memory = table.observer.memories[seat].copy() if table.observer.memories else None
    if memory:
        _scramble(world, seat, memory, chance)
        fronts = _deal(world, memory, chance)
        _renumber(world, fronts, memory, chance)
        slots = {fronts[token]: slot for token, slot in slots.items()}
        memory = _carried_over(memory, fronts)
    world.observer = observer = Observer(world)
    observer.slots = dict(slots)
    own = table.observer.sealed_texts.get(seat)
    observer.sealed_texts = {} if own is None else {seat: own}
    if memory:
        observer.memories = [
            memory if other == seat else _present_sight(world, other)
            for other in range(world.layout.players)
        ]
    return world


def _drop_sealed(world: Table, seat: int) -> None:
    if world.asking and world.asking.sealed:
        dropped = [other for other, _ in world.asking.sealed if other != seat]
        world.move_count -= len(dropped)
        world.asking = world.asking._replace(
            waiting=tuple(sorted([*world.asking.waiting, *dropped])),
            sealed=tuple(pair for pair in world.asking.sealed if pair[0] == seat),
        )


def _mapped(value: Value, kind: Type, change: Renumber) -> Value:
    if value is None or kind.innermost.kind != "piece":
        return value
    if kind.kind == "list":
        return tuple(_mapped(item, kind.element, change) for item in value)
    return change(value)


def _mapped_answer(ask: Ask, answer: Answer, change: Renumber) -> Answer:
    chosen = [
        _mapped(value, Type("list", of=choice.type) if choice.sizes else choice.type, change)
        for choice, value in zip(ask.offers[answer[0]].choices, answer[1:], strict=True)
    ]
    return (answer[0], *chosen)


def _map_references(world: Table, change: Renumber) -> None:
    """Applies `change` to each piece that a variable, the script or a sealed move holds."""
    for variable in world.layout.variables:
        if variable.type.innermost.kind == "piece":
            for slot in range(variable.offset, variable.offset + variable.size):
                world.variables[slot] = _mapped(world.variables[slot], variable.type, change)
    if world.asking:
        ask, _, given, sealed = world.asking
        world.frame = tuple(map(_mapped, world.frame, ask.frame, [change] * len(ask.frame)))
        world.asking = world.asking._replace(
            given=tuple(map(_mapped, given, ask.given, [change] * len(given))),
            sealed=tuple((seat, _mapped_answer(ask, answer, change)) for seat, answer in sealed),
        )


def _scramble(world: Table, seat: int, memory: Memory, chance: Chance) -> None:
    """Reorders the tokens of each place whose order the seat does not know."""
    held: dict[int, int] = {}

    def note(piece: int) -> int:
        held.setdefault(piece, len(held))
        return piece

    _map_references(world, note)
    layout = world.layout
    unseen = {
        place: [piece for piece in pieces if not sight.sees(world, seat, piece)]
        for place, pieces in enumerate(world.at)
        if pieces and not layout.places[place].spread
    }
    # Which token is held may be a secret: somebody picked it, or it was shuffled since.
    holding = {place for place, pieces in unseen.items() if not held.keys().isdisjoint(pieces)}
    for place in holding:
        memory.confuse(world, unseen[place])
    known: dict[frozenset[int], Value] = {}

    def public_order(piece: int) -> Value:
        group = memory.groups[piece]
        if group not in known:
            fronts = sorted(layout.fronts[member] for member in group)
            known[group] = (fronts, sorted(world.where[member] for member in group))
        known_value = piece in layout.dice and piece not in memory.unknown_dice
        side = sight.front_order(world, piece)[1] if known_value else -1
        return sight.look(world, piece), held.get(piece, -1), known[group], side

    for place, hidden in unseen.items():
        if not hidden or not (place in holding or memory.is_jumbled(world, place)):
            continue
        mixed = chance.shuffled(sorted(hidden, key=public_order))
        if layout.places[place].is_hand:
            world.at[place] = (*mixed, *(p for p in world.at[place] if p not in hidden))
            continue
        by_look: dict[Value, list[int]] = defaultdict(list)
        for piece in mixed:
            by_look[sight.look(world, piece)].append(piece)
        moved = set(hidden)
        world.at[place] = tuple(
            by_look[sight.look(world, piece)].pop() if piece in moved else piece
            for piece in world.at[place]
        )


def _tokens(world: Table) -> Iterator[int]:
    return (piece for pieces in world.at for piece in pieces)


def _deal(world: Table, memory: Memory, chance: Chance) -> dict[int, int]:
    """The piece that each token turns out to be. Copies are numbered in the order they lie in."""
    fronts = world.layout.fronts
    copies: dict[int, list[int]] = defaultdict(list)
    for piece in reversed(range(len(fronts))):
        copies[fronts[piece]].append(piece)
    decks: dict[frozenset[int], list[int]] = {}
    dealt = {}
    for token in _tokens(world):
        group = memory.groups[token]
        if group not in decks:
            deck = sorted(fronts[member] for member in group)
            decks[group] = list(chance.shuffled(deck)) if len(deck) > 1 else deck
        dealt[token] = copies[decks[group].pop()].pop()
    return dealt


def _renumber(world: Table, fronts: dict[int, int], memory: Memory, chance: Chance) -> None:
    layout = world.layout
    values, variables = world.values[:], world.variables[:]
    for token, piece in fronts.items():
        if piece in layout.dice:
            sides = layout.pieces[piece].type.sides
            unknown = token in memory.unknown_dice or len(memory.groups[token]) > 1
            world.values[piece] = sides[chance.below(len(sides))] if unknown else values[token]
        for mark in layout.piece_variables:
            world.variables[mark.offset + piece] = variables[mark.offset + token]
    for place, tokens in enumerate(world.at):
        world.at[place] = tuple([fronts[token] for token in tokens])
        for piece in world.at[place]:
            world.where[piece] = place
    world.face_up = frozenset(fronts[token] for token in world.face_up)
    _map_references(world, fronts.__getitem__)


def _carried_over(memory: Memory, fronts: dict[int, int]) -> Memory:
    groups = memory.groups[:]
    for group in set(memory.groups):
        renumbered = frozenset([fronts[token] for token in group])
        for piece in renumbered:
            groups[piece] = renumbered
    return Memory(groups, memory.jumbled, frozenset(fronts[die] for die in memory.unknown_dice))


def _present_sight(world: Table, seat: int) -> Memory:
    """The memory of a seat that knows only what it sees now."""
    alike: dict[Value, list[int]] = defaultdict(list)
    for piece, back in enumerate(world.layout.backs):
        alike[piece if sight.viewers(world, piece) >> seat & 1 else (back,)].append(piece)
    groups: list[frozenset[int]] = [frozenset()] * len(world.where)
    unseen: set[int] = set()
    for key, pieces in alike.items():
        group = frozenset(pieces)
        for piece in pieces:
            groups[piece] = group
        if isinstance(key, tuple):
            unseen |= group
    return Memory(groups, unknown_dice=world.layout.dice & unseen)
