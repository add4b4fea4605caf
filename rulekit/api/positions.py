"""A position in a form that is the same whichever copy of a piece lies where."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rulekit.engine import views
from rulekit.engine.knowledge import hints, sight
from rulekit.engine.knowledge.memory import ANY_FRONT
from rulekit.engine.notation.phrases import Words
from rulekit.model.layout import Layout, Variable, seat_name
from rulekit.model.types import Value
from rulekit.runtime import samples
from rulekit.runtime.asks import sealers
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word
from rulekit.runtime.words import Words as FlatWords


def digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=16).digest()


@lru_cache(maxsize=64)
def front_names(layout: Layout) -> tuple[str, ...]:
    """For each piece its label, with its owner or a number where other fronts have that label."""
    names = {
        front: piece.type.name if piece.type.sides else layout.labels[front]
        for front in dict.fromkeys(layout.fronts)
        for piece in [layout.pieces[front]]
    }
    sharing = Counter(names.values())
    for front, name in names.items():
        if sharing[name] > 1 and (owner := layout.pieces[front].owner) is not None:
            names[front] = f"{seat_name(owner)}'s {name}"
    sharing, met = Counter(names.values()), Counter[str]()
    for front, name in names.items():
        if sharing[name] > 1:
            met[name] += 1
            names[front] = f"{name} ({met[name]})"
    return tuple(names[front] for front in layout.fronts)


@lru_cache(maxsize=64)
def back_names(layout: Layout) -> tuple[str, ...]:
    def name(back: int) -> str:
        piece = layout.pieces[back]
        owner = "" if piece.owner is None else f"{seat_name(piece.owner)}'s "
        return f"{owner}hidden {piece.type.name}" + f" ({piece.back_text})" * bool(piece.type.back)

    names = {back: name(back) for back in set(layout.backs)}
    return tuple(names[back] for back in layout.backs)


def seen_position(table: Table, seat: int | None) -> str:
    """All that can change in the seat's view, and nothing else, as lines of text."""
    return "\n".join(f"{name}: {value}" for name, value in _seen(table, seat) if value)


def _seen(table: Table, seat: int | None) -> Iterator[tuple[str, object]]:
    layout, ask, words = table.layout, table.pending, Words(table.layout, seat)
    yield "seat", "spectator" if seat is None else seat_name(seat)
    yield "turn", table.turn is not None and seat_name(table.turn)
    yield "waiting", _seats(table.waiting)
    yield "eliminated", _seats([s for s in range(layout.players) if s not in table.players])
    if ask:
        yield f"asking {ask.mode}", list(dict.fromkeys(o.action.name for o in ask.offers))
        yield "sealed", _seats(sealers(table))
        yield "own sealed move", table.observer and table.observer.sealed_texts.get(seat)
        yield "prompt", views.prompt(table, seat)
    for place, pieces in enumerate(table.at):
        if pieces:
            yield layout.places[place].id, _seen_pieces(table, words, place)
    for variable in layout.variables:
        if variable.holder != "piece":
            holders = table.box.holders(variable)
            yield variable.name, " ".join(_seen_value(table, words, variable, n) for n in holders)
    if table.program.teams:
        yield "teams", views.teams(table)
    if table.over:
        yield "result", (table.outcome, views.sheet(table))


def _seats(seats: Sequence[int]) -> str:
    return " ".join(map(seat_name, seats))


def _seen_value(table: Table, words: Words, variable: Variable, holder: int) -> str:
    if not words.is_among(sight.knowers(table, variable, holder)):
        return "?"
    frozen = sight.freeze(table, table.variable(variable, holder), variable.type)
    return repr(words.json(frozen, variable.type))


def _seen_pieces(table: Table, words: Words, place: int) -> list[str]:
    layout, arranged = table.layout, sight.arranged(table, words.seat, place)
    fronts, backs, texts = front_names(layout), back_names(layout), []
    for position, piece in arranged:
        text = fronts[piece]
        if table.box.has_secrets and not words.is_among(sight.viewers(table, piece)):
            text = backs[piece]
        elif table.box.side_counts[piece]:
            text += f" showing {table.die_value(piece)}"
        for mark in layout.piece_variables:
            text += f" {mark.name}={_seen_value(table, words, mark, piece)}"
        texts.append(f"{position}: {text}" if table.box.is_spread[place] else text)
    pieces = [piece for _, piece in arranged]
    for at, left in enumerate(hints.sets_in_view(table, words.seat, place, pieces)):
        if left != ANY_FRONT and (known := hints.narrowed(layout, layout.backs[pieces[at]], left)):
            texts[at] += f" {known}"
    return texts


def true_position(table: Table) -> str:
    """The table, the script and the sealed moves, without the way there or the chance to come."""
    box, slots = table.box, table.observer.slots if table.observer else {}
    flat = [(table.stack, samples.pieces_in_stack(table))]
    waiting = [at - table.queue_start for at in samples.pieces_in_queue(table)]
    flat.append((table.queue[table.queue_start :], waiting))
    if table.ask is not None:
        flat.append((table.given, samples.pieces_in_given(table)))
        flat += [(answer, samples.pieces_in_answer(table, answer)) for answer in table.sealed]
    held = [words[at] for words, positions in flat for at in positions]
    held += [table.words[slot] for slot in box.words_with_pieces]
    for slot in box.lists_with_pieces:
        held += [table.lists[slot][at] for at in samples.pieces_in_list(table, slot)]

    def outside(piece: int) -> Value:
        return box.fronts[piece], table.sides[piece], bool(table.face_up[piece]), slots.get(piece)

    def rank_in_hand(piece: int) -> Value:
        marks = [m for m in table.layout.piece_variables if m.type.innermost.kind != "piece"]
        values = repr([table.variable(mark, piece) for mark in marks])
        return outside(piece), values, held.index(piece) if piece in held else -1

    piles = [
        sorted(pile, key=rank_in_hand) if box.is_hand[place] else pile
        for place, pile in enumerate(table.at)
    ]
    order = [piece for pile in piles for piece in pile]
    numbers = {piece: number for number, piece in enumerate(order)}
    found: list[Value] = [table.ask, table.turn, table.next_turn, table.waiting, table.players]
    found += [table.outcome, list(map(len, piles)), list(map(outside, order))]
    found += [_renumbered_words(words, positions, numbers) for words, positions in flat]
    for variable in table.layout.variables:
        holders = order if variable.holder == "piece" else box.holders(variable)
        values = [table.variable(variable, holder) for holder in holders]
        is_of_pieces = variable.type.innermost.kind == "piece"
        found.append(_renumbered(values, numbers) if is_of_pieces else values)
    return repr(found)


def _renumbered(value: Value, numbers: dict[int, int]) -> Value:
    if isinstance(value, list | tuple):
        return [_renumbered(item, numbers) for item in value]
    return numbers.get(value)


def _renumbered_words(words: FlatWords, pieces: list[int], numbers: dict[int, int]) -> list[Word]:
    found = [word if word is None else int(word) for word in words]
    for at in pieces:
        found[at] = numbers[words[at]]
    return found
