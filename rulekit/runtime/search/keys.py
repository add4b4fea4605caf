"""Hashes of positions and moves that hold only what the mover sees, so samples can share them."""

from collections.abc import Sequence

from rulekit.runtime.choices import marks_of
from rulekit.runtime.hashes import hashed, mixed
from rulekit.runtime.samples import (
    pieces_in_answer,
    pieces_in_given,
    pieces_in_list,
    pieces_in_queue,
)
from rulekit.runtime.sight import sees, word_viewers
from rulekit.runtime.table import Table
from rulekit.runtime.words import Words

_BITS = (1 << 62) - 1


def outside_of(t: Table, seat: int, piece: int) -> int:
    key = -5 - t.box.backs[piece]
    if sees(t, seat, piece):
        key = t.sides[piece] * t.box.pieces + t.box.fronts[piece]
    if t.box.has_secret_marks:
        for offset in t.box.secret_marks:
            key = _with_secret(t, seat, mixed(1, key), offset + piece)
    return hashed(mixed(1, key), marks_of(t, piece)) if t.box.has_marks else key


def _with_secret(t: Table, seat: int, key: int, slot: int) -> int:
    return mixed(key + 1, t.words[slot]) if word_viewers(t, slot) >> seat & 1 == 1 else key


def _piece_key(t: Table, seat: int, piece: int) -> int:
    place = t.where[piece]
    spot = outside_of(t, seat, piece) if t.box.is_hand[place] else t.at[place].index(piece)
    return mixed(mixed(1, place), spot)


def _with_pieces(t: Table, seat: int, key: int, words: Words, positions: Sequence[int]) -> int:
    named = list(words)
    for at in positions:
        named[at] = _piece_key(t, seat, words[at])
    return hashed(key, named)


def position_key(t: Table, seat: int) -> int:
    """The position as this waiting seat sees it. Nothing in it tells of a sealed move."""
    # With the move count in it, no line of play comes back to a position.
    key = mixed(mixed(mixed(mixed(mixed(1, seat), t.ask), t.move_count), t.turn), t.next_turn)
    key = hashed(hashed(key, t.waiting), t.players)
    if not t.box.has_secrets:
        return _open_position(t, key)
    for place, pile in enumerate(t.at):
        if pile:
            key = mixed(key, _pile_key(t, seat, place))
    for slot in t.box.plain_words:
        key = mixed(key + 1, t.words[slot])
    if t.box.has_secret_variables:
        for slot in t.box.secret_words:
            key = _with_secret(t, seat, key, slot)
    for slot in t.box.holding_words:
        held = t.words[slot]
        key = mixed(key + 1, None if held is None else _piece_key(t, seat, held))
    for slot in t.box.unmarked_lists:
        key = _with_pieces(t, seat, key, t.lists[slot], pieces_in_list(t, slot))
    if t.queue_start < len(t.queue):
        positions = [at - t.queue_start for at in pieces_in_queue(t)]
        key = _with_pieces(t, seat, key, t.queue[t.queue_start :], positions)
    return _with_pieces(t, seat, key, t.given, pieces_in_given(t))


def _pile_key(t: Table, seat: int, place: int) -> int:
    """A hand has no order."""
    key = place
    if t.box.is_hand[place]:
        for piece in t.at[place]:
            key = key + mixed(7, outside_of(t, seat, piece)) & _BITS
    else:
        for piece in t.at[place]:
            key = mixed(key + 1, outside_of(t, seat, piece))
    return key


def _open_position(t: Table, key: int) -> int:
    for place, pile in enumerate(t.at):
        for piece in pile:
            key = key * 1_000_003 + (place << 16 | piece) & _BITS
            key ^= key >> 31
    if t.box.has_dice:
        key = hashed(key, t.sides)
    for words in t.lists:
        key = hashed(key, words)
    if t.queue_start < len(t.queue):
        key = hashed(key, t.queue[t.queue_start :])
    return hashed(hashed(key, t.words), t.stack)


def answer_key(t: Table, seat: int, answer: Words) -> int:
    """The same for the same move in every sample. A set has no order."""
    if not t.box.has_secrets:
        return hashed(0, answer)
    assert t.ask is not None
    key: int = answer[0]
    at, pieces = 1, pieces_in_answer(t, answer)
    if not pieces:
        return hashed(0, answer)
    for shape in t.program.answer_shapes[t.ask][answer[0]]:
        count = answer[at] if shape > 1 else 1
        at += shape >> 1
        members = 0
        for word in answer[at : at + count]:
            member = _piece_key(t, seat, word) if shape & 1 else word
            members = members + mixed(7, member) & _BITS
        key = mixed(key + 1, members)
        at += count
    return key
