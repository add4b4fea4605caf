"""The few operations that change the table. Each keeps the indexes and tells the observer."""

from collections.abc import Sequence
from typing import NoReturn

from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.wording import listed
from rulekit.runtime.hashes import firsts, random_below, random_order
from rulekit.runtime.sight import viewers
from rulekit.runtime.table import NOWHERE, Table, spend
from rulekit.runtime.values import too_long
from rulekit.runtime.words import T, Word, Words, put

_LONGEST = limits.LIST_LENGTH


def _needs_place() -> NoReturn:
    raise Fault(
        "no-place",
        "there is no place to move to: it is none",
        "Test for none first, or give a fallback with `otherwise`.",
    )


def settle(t: Table, place: int) -> None:
    """A cell belongs to whoever owns its top piece, unless it is on a player's own board."""
    if t.box.has_boards and t.box.goes_to_top_piece[place]:
        pile = t.at[place]
        t.owners[place] = t.box.own_owners[pile[-1]] if pile else None
        if t.prints:
            _outdate(t, place)


def _outdate(t: Table, place: int) -> None:
    """Fingerprints that nobody has asked for in a long time are no longer kept."""
    t.outdated.append(place)
    if len(t.outdated) > t.box.places:
        t.prints.clear()
        t.outdated.clear()


def outdate_holder(t: Table, slot: int) -> None:
    """A piece's variable is part of the fingerprint of the place where it lies."""
    for offset in t.box.word_marks:
        if 0 <= slot - offset < t.box.pieces:
            settle(t, t.where[slot - offset])


def _put_down(t: Table, piece: int, place: int) -> None:
    t.at[place].append(piece)
    t.where[piece] = place
    t.face_up[piece] = False
    if t.box.has_boards and t.box.goes_to_top_piece[place]:
        t.owners[place] = t.box.own_owners[piece]
        if t.prints:
            _outdate(t, place)


def _lift(t: Table, pieces: Sequence[int], from_top: bool, most: int) -> list[int]:
    """Takes each piece off the table once, in time that follows the piles' sizes."""
    if t.observer:
        t.observer.before_moving(t, pieces[::-1] if from_top else pieces, most)
    lifted: list[int] = []
    sources: list[int] = []
    for at in range(len(pieces)):
        piece = pieces[len(pieces) - 1 - at if from_top else at]
        place = t.where[piece]
        if place != NOWHERE:
            t.where[piece] = NOWHERE
            lifted.append(piece)
            if t.crossed:
                t.crossed.append(piece)
                t.crossed.append(place)
            if not sources or sources[-1] != place:
                sources.append(place)
            if len(lifted) == most:
                break
    left = len(lifted)
    spend(t, left)
    for place in sources:
        pile = t.at[place]
        while pile and t.where[pile[-1]] == NOWHERE:
            pile.pop()
            left -= 1
        settle(t, place)
    if left > 0:
        for at, first in enumerate(firsts(sources)):
            if first == at:
                _close_gaps(t, t.at[sources[at]])
    return lifted


def _close_gaps(t: Table, pile: list[int]) -> None:
    spend(t, len(pile) >> 3)
    kept = 0
    for piece in pile:
        if t.where[piece] != NOWHERE:
            pile[kept] = piece
            kept += 1
    del pile[kept:]


def move_one(t: Table, piece: Word, place: Word) -> None:
    if piece is None:
        return
    if place is None:
        _needs_place()
    if t.observer:
        t.observer.before_moving(t, (piece,), 1)
    source = t.where[piece]
    if t.crossed:
        t.crossed.append(piece)
        t.crossed.append(source)
    pile = t.at[source]
    if pile[-1] == piece:
        pile.pop()
    else:
        spend(t, len(pile) >> 4)
        pile.remove(piece)
    settle(t, source)
    _put_down(t, piece, place)
    if t.observer:
        t.observer.moved(t, "move")


def move(t: Table, pieces: Sequence[int], place: Word) -> None:
    if len(pieces) < 2:
        move_one(t, pieces[0] if pieces else None, place)
        return
    if place is None:
        _needs_place()
    for piece in _lift(t, pieces, False, len(pieces)):
        _put_down(t, piece, place)
    if t.observer:
        t.observer.moved(t, "move")


def deal(t: Table, count: int, pieces: Sequence[int], places: Words) -> None:
    """One piece at a time to each place in turn, from the top, until they run out."""
    if count < 1 or not places or not pieces:
        return
    if places[0] is None:
        _needs_place()
    target = 0
    for piece in _lift(t, pieces, True, min(count, len(pieces)) * len(places)):
        _put_down(t, piece, places[target])
        target = target + 1 if target + 1 < len(places) else 0
    if t.observer:
        t.observer.moved(t, "deal")


def rotate(t: Table, places: Sequence[int]) -> None:
    """Each place's pieces go to the next place, and the last one's to the first."""
    spend(t, len(places))
    ring = [places[at] for at, first in enumerate(firsts(places)) if first == at]
    pieces: list[int] = []
    targets: list[int] = []
    for at, place in enumerate(ring):
        pieces.extend(t.at[place])
        targets.extend([ring[(at + 1) % len(ring)]] * len(t.at[place]))
    if pieces:
        for at, piece in enumerate(_lift(t, pieces, False, len(pieces))):
            _put_down(t, piece, targets[at])
        if t.observer:
            t.observer.moved(t, "rotate")


def lay_out(t: Table, pieces: Sequence[int], places: Sequence[int]) -> None:
    """Shares new pieces out among their starting places."""
    if pieces and not places:
        raise Fault("no-place", "these pieces have nowhere to start: this gives no place")
    for first, place in enumerate(places):
        at = first
        while at < len(pieces):
            _put_down(t, pieces[at], place)
            at += len(places)


def shuffle(t: Table, places: Sequence[int]) -> None:
    if t.observer:
        t.observer.shuffling(t, places)
    for place in places:
        pile = t.at[place]
        spend(t, 4 + 2 * len(pile))
        if t.chance:
            pile[:] = t.chance.shuffled(pile)
        else:
            random_order(t, pile)
        settle(t, place)
        for piece in pile:
            t.face_up[piece] = False
    if t.observer and places:
        t.observer.shuffled(t, places)


def _not_a_die(t: Table, piece: int) -> NoReturn:
    name = t.layout.pieces[piece].type.name
    raise Fault("not-a-die", f"only dice can be rolled or turned, and {name} has no sides")


def no_such_side(t: Table, die: int, wanted: object) -> NoReturn:
    if not (sides := t.layout.pieces[die].type.sides):
        _not_a_die(t, die)
    raise Fault("no-such-side", f"this die has no side {wanted}", f"It has {listed(sides)}.")


def _side_showing(t: Table, die: int, value: Word) -> int:
    if t.box.side_counts[die] == 0 or value not in t.box.faces[die]:
        no_such_side(t, die, t.box.texts.decode(value, t.layout.attributes["value"]))
    return t.box.faces[die].index(value)


def roll(t: Table, dice: Sequence[int]) -> None:
    spend(t, 2 * len(dice))
    if t.observer:
        t.observer.rolling(t, dice)
    for die in dice:
        count = t.box.side_counts[die]
        if count == 0:
            _not_a_die(t, die)
        if t.chance and t.rigged:
            t.sides[die] = _side_showing(t, die, t.rigged.pop(0))
        else:
            side = t.chance.below(count) if t.chance else random_below(t, count)
            t.sides[die] = t.box.first_sides[die][side]
    if t.observer and dice:
        t.observer.rolled(t, dice, "roll")


def turn_die(t: Table, die: int, value: Word) -> None:
    t.sides[die] = _side_showing(t, die, value)
    if t.observer:
        t.observer.rolled(t, (die,), "turn die")


def rig(t: Table, values: Words) -> None:
    t.rigged.extend(values)


def reveal(t: Table, pieces: Sequence[int]) -> None:
    spend(t, len(pieces))
    if t.observer and pieces:
        t.observer.showing(t, pieces, None)
    for piece in pieces:
        t.face_up[piece] = True


def hide(t: Table, pieces: Sequence[int]) -> None:
    spend(t, len(pieces))
    if t.observer:
        t.observer.hiding(t, pieces)
    for piece in pieces:
        t.face_up[piece] = False


def show(t: Table, pieces: Sequence[int], seats: Sequence[int]) -> None:
    if t.observer and pieces and seats:
        t.observer.showing(t, pieces, seats)


def _unseen_step() -> NoReturn:
    raise Fault(
        "secret-step",
        "this runs the step of a piece that someone cannot see, and so would give it away",
        "Move the piece to an open place first, or `reveal` it.",
    )


def begin_step(t: Table, piece: int, rule: int) -> None:
    """A step that a piece carries is about to run."""
    everyone = (1 << t.box.players) - 1
    if t.box.has_secrets and viewers(t, piece) & everyone != everyone:
        _unseen_step()
    note_rule(t, piece, rule)


def note_rule(t: Table, piece: int, rule: int) -> None:
    if t.ran:
        t.ran[rule * t.box.pieces + t.box.fronts[piece]] = True


def show_quietly(t: Table, pieces: Sequence[int], seats: Sequence[int]) -> None:
    if t.observer and pieces and seats:
        t.observer.showing(t, pieces, seats, True)


def set_word(t: Table, slot: int, value: Word) -> None:
    if t.observer:
        t.observer.before_setting(t.words[slot], value)
    t.words[slot] = value
    if t.box.has_marks and t.prints:
        outdate_holder(t, slot)


def set_list(t: Table, slot: int, value: T) -> None:
    words: list[Word] = []
    put(words, value)
    spend(t, len(words) >> 1)
    if t.observer:
        t.observer.before_setting(t.lists[slot], words)
    t.lists[slot][:] = words


def extend_list(t: Table, slot: int, added: Words) -> None:
    """For a list of single values."""
    words = t.lists[slot]
    spend(t, 1 + len(added))
    if words[0] + len(added) > _LONGEST:
        too_long()
    if t.observer:
        t.observer.before_setting(0, len(added))
    words.extend(added)
    words[0] = len(words) - 1


def eliminate(t: Table, seats: Sequence[int]) -> None:
    for seat in list(seats):
        if seat in t.players:
            t.players.remove(seat)
            if t.observer:
                t.observer.note("eliminate", seat)


def redirect_turn(t: Table, seat: int) -> None:
    t.next_turn = seat


def begin_turn(t: Table, seat: int) -> None:
    t.turn = seat
    if t.observer:
        t.observer.turn_begun(seat)


def next_player(t: Table, seat: int) -> int | None:
    """The first player still in, going clockwise from this seat and including it."""
    for player in t.players:
        if player >= seat:
            return player
    return t.players[0] if t.players else None


def player_after(t: Table, seat: int) -> int | None:
    following = t.next_turn
    t.next_turn = None
    if following is None:
        following = seat + 1 if seat + 1 < t.box.players else 0
    return following if len(t.players) == t.box.players else next_player(t, following)
