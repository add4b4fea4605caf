"""Deals a possible world from what one seat does not know.

A piece's number stands for its front, so a sample gives each token on the table another piece's
number. The engine lists the doubts in an order that the seat could work out for itself, and every
choice here follows that order, so the true deal leaves no trace.
"""

from collections.abc import Sequence
from typing import Self

from rulekit.native.dialect import Record
from rulekit.runtime.hashes import random_below, random_bits, random_order
from rulekit.runtime.matching import FREE, matched
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, find_pieces, skip, take1

# Stands for the value of a variable that a sample is to draw. No rule's number is so large.
UNKNOWN = (1 << 62) - 1
UNHINTED = -1
ON_PIECES = -1
_MANY = 1 << 20


class Doubts(Record):
    # For each set of tokens whose order is unknown: their place, their positions, and themselves.
    jumbles: list[int]
    # Each token's group, and the groups' fronts one group after another, which begin at `starts`.
    group_of: list[int]
    fronts: list[int]
    starts: list[int]
    unknown_side: list[bool]
    # With hints: where each token's row begins in `allowed`, which says what fronts it may have.
    rows: list[int]
    allowed: list[bool]
    # Lists of tokens of which it is unknown which has which of their rows.
    swaps: list[int]
    # The tokens of which it is unknown which a variable holds. Then for each variable of pieces:
    # its offset, its size or else `ON_PIECES`, and 1 if it holds lists.
    loose: list[bool]
    holders: list[int]
    # The piece that each token turned out to be in the last sample, and the row that it had.
    dealt: list[int]
    dealt_rows: list[int]

    def __init__(self) -> None:
        self.jumbles, self.group_of, self.fronts, self.starts = [], [], [], []
        self.unknown_side, self.dealt, self.loose, self.holders = [], [], [], []
        self.rows, self.allowed, self.swaps, self.dealt_rows = [], [], [], []

    def restore(self, other: Self) -> None:
        vars(self).update({name: values[:] for name, values in vars(other).items()})


def deal_sample(t: Table, doubts: Doubts) -> None:
    _scramble(t, doubts.jumbles)
    if doubts.holders:
        _draw_held(t, doubts)
    _deal_fronts(t, doubts)
    _renumber_tokens(t, doubts)
    _renumber_held(t, doubts.dealt)
    if t.box.has_secret_variables:
        _draw_variables(t)


def _scramble(t: Table, jumbles: Sequence[int]) -> None:
    at = 0
    while at < len(jumbles):
        pile, positions = t.at[jumbles[at]], take1(jumbles, at + 1)
        at = skip(jumbles, at + 1, 1)
        tokens = list(take1(jumbles, at))
        at = skip(jumbles, at, 1)
        random_order(t, tokens)
        for number, position in enumerate(positions):
            pile[position] = tokens[number]


def _draw_held(t: Table, doubts: Doubts) -> None:
    """Each variable takes its unseen pieces anew, or it would tell which of them it held."""
    for at in range(0, len(doubts.holders), 3):
        offset, size = doubts.holders[at], doubts.holders[at + 1]
        slots: list[int] = []
        if size == ON_PIECES:
            for pile in t.at:
                slots.extend([offset + token for token in pile])
        else:
            slots.extend([offset + holder for holder in range(size)])
        for slot in slots:
            if doubts.holders[at + 2] == 1:
                _draw_alike(t, t.lists[slot], pieces_in_list(t, slot), doubts.loose)
            else:
                _draw_alike(t, t.words, [slot], doubts.loose)


def _draw_alike(t: Table, words: list[Word], positions: Sequence[int], loose: list[bool]) -> None:
    """Tokens that differ stay different."""
    old: list[int] = []
    new: list[int] = []
    for at in positions:
        token = words[at]
        if token is not None and loose[token]:
            if token not in old:
                back = t.box.backs[token]
                alike = [p for p in t.at[t.where[token]] if loose[p] and t.box.backs[p] == back]
                free = [p for p in alike if p not in new]
                old.append(token)
                new.append(free[random_below(t, len(free))])
            words[at] = new[old.index(token)]


def _deal_fronts(t: Table, doubts: Doubts) -> None:
    """Copies are numbered in the order in which they lie."""
    deck, used = list(doubts.fronts), list(doubts.starts)
    copies = list(range(t.box.pieces))
    doubts.dealt[:] = [FREE] * t.box.pieces
    if doubts.rows:
        _deal_hinted(t, doubts, deck, used)
    for pile in t.at:
        for token in pile:
            front = doubts.dealt[token]
            if front == FREE:
                group = doubts.group_of[token]
                first = used[group]
                left = doubts.starts[group + 1] - first
                drawn = first + random_below(t, left) if left > 1 else first
                front = deck[drawn]
                deck[drawn] = deck[first]
                used[group] = first + 1
            doubts.dealt[token] = copies[front]
            copies[front] = t.box.next_copies[copies[front]]


def _deal_hinted(t: Table, doubts: Doubts, deck: list[int], used: list[int]) -> None:
    """These tokens go first, since the others can take whatever is left."""
    _swap_rows(t, doubts)
    tokens: list[int] = []
    for pile in t.at:
        tokens.extend([token for token in pile if doubts.dealt_rows[token] != UNHINTED])
    random_order(t, tokens)
    rows = [doubts.dealt_rows[token] for token in tokens]
    starts = [doubts.starts[doubts.group_of[token]] for token in tokens]
    ends = [doubts.starts[doubts.group_of[token] + 1] for token in tokens]
    for at, taker in enumerate(matched(t, deck, doubts.allowed, rows, starts, ends)):
        if taker != FREE:
            group = doubts.group_of[tokens[taker]]
            doubts.dealt[tokens[taker]] = deck[at]
            deck[at] = deck[used[group]]
            used[group] += 1


def _swap_rows(t: Table, doubts: Doubts) -> None:
    doubts.dealt_rows[:] = doubts.rows
    at = 0
    while at < len(doubts.swaps):
        tokens = take1(doubts.swaps, at)
        rows = [doubts.rows[token] for token in tokens]
        random_order(t, rows)
        for number, token in enumerate(tokens):
            doubts.dealt_rows[token] = rows[number]
        at = skip(doubts.swaps, at, 1)


def _draw_variables(t: Table) -> None:
    for slot in t.box.secret_words:
        _draw_word(t, slot)
    for offset in t.box.secret_marks:
        for pile in t.at:
            for piece in pile:
                _draw_word(t, offset + piece)


def _draw_word(t: Table, slot: int) -> None:
    if t.words[slot] == UNKNOWN:
        secret = t.box.word_secrets[slot]
        span, values = t.box.secret_spans[secret], t.box.secret_values[secret]
        count = span[1] + len(values)
        drawn = random_below(t, count) if count < _MANY else _random_among_many(t, count)
        t.words[slot] = span[0] + drawn if drawn < span[1] else values[drawn - span[1]]


def _random_among_many(t: Table, count: int) -> int:
    return (random_bits(t) << 31 | random_bits(t)) % count


def _renumber_tokens(t: Table, doubts: Doubts) -> None:
    """What lies on a token, or is known of it, stays with it."""
    sides, face_up = list(t.sides), list(t.face_up)
    for place, pile in enumerate(t.at):
        for position, token in enumerate(pile):
            piece = doubts.dealt[token]
            pile[position], t.where[piece] = piece, place
            t.face_up[piece], t.sides[piece] = face_up[token], sides[token]
            if t.box.has_dice and doubts.unknown_side[token]:
                t.sides[piece] = t.box.first_sides[piece][random_below(t, t.box.side_counts[piece])]
    _carry_marks(t, t.box.word_marks, doubts.dealt)
    _carry_marks(t, t.box.secret_marks, doubts.dealt)
    for offset in t.box.list_marks:
        marks = [list(t.lists[offset + token]) for token in range(t.box.pieces)]
        for token, words in enumerate(marks):
            t.lists[offset + doubts.dealt[token]][:] = words


def _carry_marks(t: Table, offsets: Sequence[int], dealt: Sequence[int]) -> None:
    for offset in offsets:
        for token, mark in enumerate(t.words[offset : offset + t.box.pieces]):
            t.words[offset + dealt[token]] = mark


def pieces_in_stack(t: Table) -> list[int]:
    """Their positions there, from the outermost procedure in."""
    found: list[int] = []
    end = len(t.stack)
    while end > 0:
        find_pieces(t.stack, t.stack[end - 2], t.program.frames[t.stack[end - 1]], found)
        end = t.stack[end - 2]
    return found


def pieces_in_queue(t: Table) -> list[int]:
    found: list[int] = []
    at = t.queue_start
    while at < len(t.queue):
        at = find_pieces(t.queue, at + 1, t.program.queue_shapes[t.queue[at]], found)
    return found


def pieces_in_given(t: Table) -> list[int]:
    found: list[int] = []
    if t.ask is not None:
        at = 0
        for shapes in t.program.given_shapes[t.ask]:
            at = find_pieces(t.given, at + 1, shapes, found)
    return found


def pieces_in_answer(t: Table, answer: Sequence[Word]) -> list[int]:
    found: list[int] = []
    if t.ask is not None and answer:
        find_pieces(answer, 1, t.program.answer_shapes[t.ask][answer[0]], found)
    return found


def pieces_in_list(t: Table, slot: int) -> list[int]:
    found: list[int] = []
    find_pieces(t.lists[slot], 0, [t.box.list_shapes[slot]], found)
    return found


def _renumber(words: list[Word], positions: Sequence[int], dealt: Sequence[int]) -> None:
    for at in positions:
        if words[at] is not None:
            words[at] = dealt[words[at]]


def _renumber_held(t: Table, dealt: Sequence[int]) -> None:
    _renumber(t.words, t.box.words_with_pieces, dealt)
    for slot in t.box.lists_with_pieces:
        _renumber(t.lists[slot], pieces_in_list(t, slot), dealt)
    _renumber(t.stack, pieces_in_stack(t), dealt)
    _renumber(t.queue, pieces_in_queue(t), dealt)
    _renumber(t.given, pieces_in_given(t), dealt)
    for answer in t.sealed:
        _renumber(answer, pieces_in_answer(t, answer), dealt)
