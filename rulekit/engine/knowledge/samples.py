"""Builds a possible world from what one seat knows, and from nothing else.

A piece's number stands for its front, so a sample gives each token another piece's number. Every
choice below is made in an order that the seat could work out for itself.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator

from rulekit.engine.chance import Chance
from rulekit.engine.knowledge import sight
from rulekit.engine.knowledge.journeys import unseen
from rulekit.engine.knowledge.memory import Memory
from rulekit.engine.observer import Observer
from rulekit.engine.table import Table
from rulekit.model.program import Answer, Ask
from rulekit.model.types import Type, Value

Renumber = Callable[[int], int]


def sample(table: Table, seat: int, chance: Chance) -> Table:
    assert table.observer is not None
    world = table.unobserved_copy()
    # The true game's source of chance holds its seed.
    world.rigged, world.chance, world.random = (), chance, chance.random
    _drop_sealed(world, seat)
    slots = table.observer.slots
    memory = table.observer.memories[seat].copy() if table.observer.memories else None
    if memory:
        _scramble(world, seat, memory, chance)
        fronts = _deal(world, memory, chance)
        _renumber(world, fronts, memory, chance)
        slots = {fronts[token]: slot for token, slot in slots.items()}
        memory = _carried_over(memory, fronts)
    world.observer = observer = Observer(world, remembers=False)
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


def _map_variables(world: Table, change: Renumber, *holders: str) -> None:
    for variable in world.layout.variables:
        if variable.type.innermost.kind == "piece" and variable.holder in holders:
            for slot in range(variable.offset, variable.offset + variable.size):
                world.variables[slot] = _mapped(world.variables[slot], variable.type, change)


def _map_script(world: Table, change: Renumber) -> None:
    """Applies `change` to each piece that the script or a sealed move holds."""
    if world.asking:
        ask, _, given, sealed = world.asking
        world.frame = tuple(map(_mapped, world.frame, ask.frame, [change] * len(ask.frame)))
        world.asking = world.asking._replace(
            given=tuple(map(_mapped, given, ask.given, [change] * len(given))),
            sealed=tuple((seat, _mapped_answer(ask, answer, change)) for seat, answer in sealed),
        )


def _sort_sealed_sets(world: Table, seat: int) -> None:
    """A set from a hand is kept in the hand's true order, which even its owner may not know."""
    if not (world.asking and world.asking.sealed):
        return
    ((_, (number, *chosen)),) = world.asking.sealed
    for index, choice in enumerate(world.asking.ask.offers[number].choices):
        pieces = chosen[index] if choice.sizes and choice.type.kind == "piece" else ()
        if any(world.layout.places[world.where[piece]].is_hand for piece in pieces):
            ranked = sorted((world.where[p], _outward(world, seat, p), p) for p in pieces)
            chosen[index] = tuple(piece for *_, piece in ranked)
    world.asking = world.asking._replace(sealed=((seat, (number, *chosen)),))


def _outward(world: Table, seat: int, piece: int) -> Value:
    """Sorts pieces by what the seat sees of them."""
    if sight.sees(world, seat, piece):
        return 0, sight.front_order(world, piece), piece in world.face_up
    return 1, sight.look(world, piece)


def _held(world: Table) -> tuple[dict[int, int], set[int]]:
    """The pieces that anything holds, numbered in a public order, and those that variables do."""
    held: dict[int, int] = {}

    def note(piece: int) -> int:
        held.setdefault(piece, len(held))
        return piece

    # These come in the order of their holders' fronts, so they all get one number.
    _map_variables(world, note, "piece")
    held.update(dict.fromkeys(held, 0))
    _map_variables(world, note, "game", "player", "cell")
    by_variables = set(held)
    _map_script(world, note)
    return held, by_variables


def _scramble(world: Table, seat: int, memory: Memory, chance: Chance) -> None:
    """Reorders the tokens of each place whose order the seat does not know."""
    _sort_sealed_sets(world, seat)
    held, by_variables = _held(world)
    places = world.layout.places
    # Which token is held may be a secret: somebody picked it, or it was shuffled since.
    for piece in sorted(held, key=world.where.__getitem__):
        place = world.where[piece]
        doubtful = piece in by_variables or memory.is_jumbled(world, place)
        if doubtful and not places[place].spread and not sight.sees(world, seat, piece):
            memory.confuse(world, unseen(world, 1 << seat, world.at[place]))
            memory.jumble(world, place)
    loose = {
        place: pieces if places[place].is_hand else unseen(world, 1 << seat, pieces)
        for place, pieces in enumerate(world.at)
        if len(pieces) > 1 and memory.is_jumbled(world, place)
    }
    order = _public_order(world, seat, memory, held, {p for ps in loose.values() for p in ps})
    for place, pieces in loose.items():
        mixed = chance.shuffled(sorted(pieces, key=order.__getitem__))
        if places[place].is_hand:
            world.at[place] = mixed
            continue
        by_look: dict[Value, list[int]] = defaultdict(list)
        for piece in mixed:
            by_look[sight.look(world, piece)].append(piece)
        world.at[place] = tuple(
            by_look[sight.look(world, piece)].pop() if piece in order else piece
            for piece in world.at[place]
        )


def _public_order(
    world: Table, seat: int, memory: Memory, held: dict[int, int], loose: set[int]
) -> dict[int, Value]:
    """A sort key for each loose token. Tokens that tie can swap without changing anything."""
    layout = world.layout
    indexes = {piece: index for pieces in world.at for index, piece in enumerate(pieces)}

    def token(piece: int) -> Value:
        if piece not in loose:
            return world.where[piece], indexes[piece]
        known_value = piece in layout.dice and piece not in memory.unknown_dice
        side = sight.front_order(world, piece)[1] if known_value else -1
        return world.where[piece], -1, _outward(world, seat, piece), held.get(piece, -1), side

    groups = {memory.groups[piece] for piece in loose}
    tokens = {piece: token(piece) for group in groups for piece in group}
    ranked = sorted(
        groups,
        key=lambda g: (sorted([layout.fronts[p] for p in g]), sorted([tokens[p] for p in g])),
    )
    ranks = {group: rank for rank, group in enumerate(ranked)}
    return {piece: (ranks[memory.groups[piece]], tokens[piece]) for piece in loose}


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
    _map_variables(world, fronts.__getitem__, "game", "player", "cell", "piece")
    _map_script(world, fronts.__getitem__)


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
    hidden: set[int] = set()
    for key, pieces in alike.items():
        group = frozenset(pieces)
        for piece in pieces:
            groups[piece] = group
        if isinstance(key, tuple):
            hidden |= group
    return Memory(groups, unknown_dice=world.layout.dice & hidden)
