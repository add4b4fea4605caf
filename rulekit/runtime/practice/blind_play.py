"""Traits for games in which players cannot see their own pieces, and learn of them by hints.

A move with such a piece is judged by the fronts that the piece may have. Any other move is tried,
and judged by what it tells the others about theirs.
"""

from collections.abc import Sequence

from rulekit.native.dialect import load, save
from rulekit.runtime.asks import give_answer
from rulekit.runtime.hashes import mixed
from rulekit.runtime.practice.habits import Habits, Pad, add_trait, charge_rules
from rulekit.runtime.samples import pieces_in_answer
from rulekit.runtime.search.worlds import SPARE_SNAPSHOT
from rulekit.runtime.sight import sees
from rulekit.runtime.table import NOWHERE, Table, refuel
from rulekit.runtime.words import Words, take1

ANY_FRONT = (1 << 62) - 1
# An outlook has three lists by front: the copies that the mover does not see, those that a
# spectator does not, and the front's fate, which says if it scores and where its other copies lie.
_UNSEEN, _HIDDEN, _FATE = range(3)
_ODDS, _NEWS, _CLARITY, _VARIABLE = range(100, 104)
_GRADES = 5
_MOST_VARIABLES, _HIGHEST_VALUE = 8, 8
_WORK_IN_A_TRY = 100


def outlook_of(t: Table, habits: Habits, pad: Pad, seat: int) -> list[int]:
    fronts = habits.style.fronts
    outlook = [0] * (3 * fronts)
    for place, pile in enumerate(t.at):
        is_blind_spot = place in habits.style.blind_spots
        for piece in pile:
            front = t.box.front_numbers[piece]
            if not is_blind_spot:
                t.hinted[piece] = ANY_FRONT
            if sees(t, t.box.players, piece):
                outlook[_FATE * fronts + front] |= habits.style.zone_bits[place]
            else:
                outlook[_HIDDEN * fronts + front] += 1
                outlook[_UNSEEN * fronts + front] += 0 if sees(t, seat, piece) else 1
    _find_scoring(t, habits, pad, seat)
    for front in range(fronts):
        fate = mixed(outlook[_FATE * fronts + front], min(outlook[_HIDDEN * fronts + front], 2))
        outlook[_FATE * fronts + front] = 0 if pad.scoring >> front & 1 == 1 else fate
    pad.work += 4 * t.box.pieces
    save(t, SPARE_SNAPSHOT)
    return outlook


def _blind_piece(t: Table, habits: Habits, seat: int, answer: Words) -> int:
    """Where the answer names a piece that the seat holds without seeing it, or 0."""
    for at in pieces_in_answer(t, answer):
        piece = answer[at]
        if t.where[piece] in habits.style.blind_spots and not sees(t, seat, piece):
            return at
    return 0


def _find_scoring(t: Table, habits: Habits, pad: Pad, seat: int) -> None:
    """Tries each front in the place of one blind piece. That holds until the score changes."""
    refuel(t)
    score = t.program.score(t, seat)
    if pad.scoring_at == score:
        return
    save(t, SPARE_SNAPSHOT)
    pad.scoring, tried = 0, NOWHERE
    for start in pad.starts:
        answer = list(take1(pad.answers, start))
        at = _blind_piece(t, habits, seat, answer)
        if at > 0 and (tried == NOWHERE or tried == answer[at]):
            tried, done, pad.scoring_at = answer[at], pad.scoring, score
            for piece in range(t.box.pieces):
                bit = 1 << t.box.front_numbers[piece]
                if done & bit == 0 and not sees(t, t.box.players, piece):
                    done |= bit
                    _swap(t, tried, piece)
                    answer[at] = piece
                    _try(t, pad, seat, answer)
                    if t.program.score(t, seat) > score:
                        pad.scoring |= bit
                    load(t, SPARE_SNAPSHOT)


def _swap(t: Table, one: int, other: int) -> None:
    here, there = t.where[one], t.where[other]
    first, second = t.at[here].index(one), t.at[there].index(other)
    t.at[here][first], t.at[there][second] = other, one
    t.where[one], t.where[other] = there, here


def _try(t: Table, pad: Pad, seat: int, answer: Words) -> None:
    t.answer[:] = answer
    give_answer(t, seat)
    charge_rules(t, pad)
    pad.work += _WORK_IN_A_TRY + t.box.pieces


def add_blind_traits(
    t: Table, habits: Habits, pad: Pad, seat: int, action: int, answer: Words, outlook: list[int]
) -> None:
    fronts = habits.style.fronts
    fates = outlook[_FATE * fronts :]
    at = _blind_piece(t, habits, seat, answer)
    kind = action
    if at == 0:
        _add_news(t, habits, pad, seat, answer, outlook[_HIDDEN * fronts : _FATE * fronts], fates)
    else:
        unseen, possible = outlook[: _HIDDEN * fronts], t.hinted[answer[at]]
        total = _copies(unseen, possible)
        grade = _grade(_copies(unseen, possible & pad.scoring), total)
        add_trait(pad, action, mixed(_ODDS, grade), 2.0)
        kind = mixed(action, grade >> 1)
        for front, fate in enumerate(fates):
            if fates.index(fate) == front:
                alike = _copies(unseen, possible & _sharing(fates, fate))
                if alike > 0:
                    add_trait(pad, action, fate, 2.0 * alike / total)
    for slot in t.box.plain_words[:_MOST_VARIABLES]:
        word = t.words[slot]
        value = -1 if word is None else min(word, _HIGHEST_VALUE)
        add_trait(pad, kind, mixed(mixed(_VARIABLE, slot), value), 1.0)


def _add_news(
    t: Table,
    habits: Habits,
    pad: Pad,
    seat: int,
    answer: Words,
    hidden: Sequence[int],
    fates: Sequence[int],
) -> None:
    """For each piece of which the move tells: how much surer its owner is of what it is fit for."""
    before = list(t.hinted)
    _try(t, pad, seat, answer)
    after = list(t.hinted)
    load(t, SPARE_SNAPSHOT)
    for place in habits.style.blind_spots:
        for piece in t.at[place]:
            if after[piece] != before[piece] and sees(t, seat, piece):
                fate = fates[t.box.front_numbers[piece]]
                truth = _sharing(fates, fate)
                was, now = _copies(hidden, before[piece]), _copies(hidden, after[piece])
                old = _grade(_copies(hidden, before[piece] & truth), was)
                new = _grade(_copies(hidden, after[piece] & truth), now)
                if new != old:
                    add_trait(pad, mixed(_NEWS, fate), new, 1.0)
                    add_trait(pad, mixed(_NEWS, fate), old, -1.0)
                add_trait(pad, _CLARITY, fate, 1 - now / max(was, 1))
                pad.work += 2 * habits.style.fronts


def _sharing(fates: Sequence[int], fate: int) -> int:
    mask = 0
    for front, other in enumerate(fates):
        if other == fate:
            mask |= 1 << front
    return mask


def _copies(counts: Sequence[int], fronts: int) -> int:
    total = 0
    for front, count in enumerate(counts):
        total += count * (fronts >> front & 1)
    return total


def _grade(count: int, total: int) -> int:
    """Never and always have grades of their own."""
    return 0 if count == 0 else 1 + _GRADES * count // total
