"""Notes what a tried step is about to change, and takes it all back afterwards.

An entry on the table's `trail` ends in its kind, so the trail is read from its end.
"""

from collections.abc import Sequence

from rulekit.runtime.hashes import firsts
from rulekit.runtime.primitives import outdate_holder, settle
from rulekit.runtime.table import Table, spend
from rulekit.runtime.words import Word

_START, _PIECE, _PILE, _WORD, _LIST, _OUTSIDE, _PLAYERS = range(7)


def begin_trial(t: Table) -> None:
    if t.observer:
        t.absent_observer, t.observer = t.observer, None
    # A rule error may leave the step from deep inside itself.
    t.trail.append(t.depth)
    t.trail.append(len(t.crossed))
    t.trail.append(_START)


def keep_piece(t: Table, piece: Word) -> None:
    """Before it moves alone."""
    if piece is None:
        return
    if t.face_up[piece]:
        keep_outside(t, piece)
    pile = t.at[t.where[piece]]
    t.trail.append(piece)
    t.trail.append(t.where[piece])
    t.trail.append(len(pile) - 1 if pile[-1] == piece else pile.index(piece))
    t.trail.append(_PIECE)


def keep_pieces(t: Table, pieces: Sequence[int]) -> None:
    if len(pieces) == 1:
        keep_piece(t, pieces[0])
    elif pieces:
        keep_piles(t, [t.where[piece] for piece in pieces])


def keep_piles(t: Table, places: Sequence[int]) -> None:
    """Before any of their pieces leave."""
    for at, first in enumerate(firsts(places)):
        if first == at:
            keep_outsides(t, [piece for piece in t.at[places[at]] if t.face_up[piece]])
            _keep_all(t, t.at[places[at]], places[at], _PILE)


def keep_outside(t: Table, piece: int) -> None:
    """Before it is turned."""
    t.trail.append(piece)
    t.trail.append(t.sides[piece])
    t.trail.append(1 if t.face_up[piece] else 0)
    t.trail.append(_OUTSIDE)


def keep_outsides(t: Table, pieces: Sequence[int]) -> None:
    for piece in pieces:
        keep_outside(t, piece)


def keep_word(t: Table, slot: int) -> None:
    t.trail.append(slot)
    t.trail.append(t.words[slot])
    t.trail.append(_WORD)


def keep_list(t: Table, slot: int) -> None:
    _keep_all(t, t.lists[slot], slot, _LIST)


def keep_players(t: Table, _leaving: Sequence[int]) -> None:
    _keep_all(t, t.players, 0, _PLAYERS)


def _keep_all(t: Table, words: Sequence[Word], home: int, kind: int) -> None:
    spend(t, 2 + (len(words) >> 2))
    t.trail.extend(words)
    t.trail.append(len(words))
    t.trail.append(home)
    t.trail.append(kind)


def end_trial(t: Table) -> None:
    trail = t.trail
    kind = trail.pop()
    while kind != _START:
        last, before = trail.pop(), trail.pop()
        if kind == _PIECE:
            _put_back(t, trail.pop(), before, last)
        elif kind == _WORD:
            t.words[before] = last
            if t.box.has_marks and t.prints:
                outdate_holder(t, before)
        elif kind == _OUTSIDE:
            piece = trail.pop()
            t.sides[piece], t.face_up[piece] = before, last == 1
        else:
            start = len(trail) - before
            _restore(t, trail[start:], last, kind)
            del trail[start:]
        kind = trail.pop()
    del t.crossed[trail.pop() :]
    t.depth = trail.pop()
    if t.absent_observer and not trail:
        t.observer, t.absent_observer = t.absent_observer, None


def _take_out(t: Table, piece: int) -> None:
    """The pile that it is said to lie in may have been restored already."""
    pile = t.at[t.where[piece]]
    if pile and pile[-1] == piece:
        pile.pop()
    elif piece in pile:
        pile.remove(piece)
    settle(t, t.where[piece])


def _put_back(t: Table, piece: int, place: int, position: int) -> None:
    _take_out(t, piece)
    pile = t.at[place]
    pile.append(piece)
    for at in range(len(pile) - 1, position, -1):
        pile[at] = pile[at - 1]
    pile[position], t.where[piece] = piece, place
    settle(t, place)


def _restore(t: Table, words: Sequence[Word], home: int, kind: int) -> None:
    if kind == _LIST:
        t.lists[home][:] = words
    elif kind == _PLAYERS:
        t.players[:] = words
    else:
        for piece in words:
            if t.where[piece] != home:
                _take_out(t, piece)
                t.where[piece] = home
        t.at[home][:] = words
        settle(t, home)
