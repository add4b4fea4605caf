"""What the public course of a small game says about each hand, as counted in practice."""

from rulekit.runtime.hashes import mixed
from rulekit.runtime.practice.habits import Habits, slot_of
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table

_ANYWHERE, _ANY_FACE = 0, -1
# So many made-up sightings say that a position tells nothing.
_DOUBT = 12.0


def _public_key(t: Table) -> int:
    key = mixed(1, t.ask)
    for slot in t.box.plain_words:
        key = mixed(key + 1, t.words[slot])
    for pile in t.at:
        key = mixed(key + 1, len(pile))
    return key


def _face(t: Table, piece: int) -> int:
    return t.sides[piece] * t.box.pieces + t.box.fronts[piece]


def count_tells(t: Table, habits: Habits) -> None:
    for key in [_ANYWHERE, _public_key(t)]:
        for place in habits.style.hands:
            for piece in t.at[place]:
                habits.tells[slot_of(mixed(key, place), _face(t, piece))] += 1
                habits.tells[slot_of(mixed(key, place), _ANY_FACE)] += 1


def likelihood(t: Table, habits: Habits, seat: int) -> float:
    """How much more often than usual play came here with the hands that the seat does not see."""
    key, odds = _public_key(t), 1.0
    for place in habits.style.hands:
        for piece in t.at[place]:
            if not sees(t, seat, piece):
                usual = _share(habits, mixed(_ANYWHERE, place), _face(t, piece), 1.0)
                odds *= _share(habits, mixed(key, place), _face(t, piece), usual) / usual
    return odds


def _share(habits: Habits, key: int, face: int, expected: float) -> float:
    seen, total = habits.tells[slot_of(key, face)], habits.tells[slot_of(key, _ANY_FACE)]
    return (min(seen, total) + _DOUBT * expected) / (total + _DOUBT)
