"""Lists a waiting seat's moves on the pad, and says how much habit likes each."""

from collections.abc import Sequence

from rulekit.runtime.asks import draw_pending, list_pending
from rulekit.runtime.hashes import mixed, random_share
from rulekit.runtime.practice.blind_play import add_blind_traits, outlook_of
from rulekit.runtime.practice.habits import Habits, Pad, add_trait, charge_rules, progress_of
from rulekit.runtime.samples import pieces_in_answer
from rulekit.runtime.search.keys import outside_of, position_key
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, Words, put, skip, take1

# Where there are more moves than this, it looks at only a few that are drawn.
_MOST_LISTED, _DRAWN_INSTEAD = 128, 24
_MOST_COPIES = 3
# Keeps the kinds of context apart.
_EARLY_TILES, _LATE_TILES, _COPIES, _STANDING = 10, 20, 30, 40
_FIRST, _OFF_SUIT, _HIGHEST, _LOWER = range(4)
_WORK_IN_A_DECISION = 40


def choose_by_habit(
    t: Table, habits: Habits, pad: Pad, seat: int, sharpness: float, whim: float
) -> int:
    """Puts a move in the table's `answer`, and gives its number on the pad.

    A `sharpness` of 1 is the policy as it was learnt, and a higher one keeps closer to its best.
    `whim` is the chance of a random move instead.
    """
    list_moves(t, pad, seat)
    pick = 0
    if len(pad.starts) > 1:
        weigh_moves(t, habits, pad, seat)
        _set_chances(pad, sharpness, whim)
        left = random_share(t) - pad.chances[0]
        while left >= 0 and pick + 1 < len(pad.starts):
            pick += 1
            left -= pad.chances[pick]
    t.answer[:] = take1(pad.answers, pad.starts[pick])
    return pick


def list_moves(t: Table, pad: Pad, seat: int) -> None:
    found: list[Word] = []
    charge_rules(t, pad)
    count = list_pending(t, seat, _MOST_LISTED, found)
    pad.work += _WORK_IN_A_DECISION
    if not 0 < count < _MOST_LISTED:
        found.clear()
        for _ in range(_DRAWN_INSTEAD):
            draw_pending(t, seat)
            put(found, t.answer)
    charge_rules(t, pad)
    set_moves(pad, found)


def set_moves(pad: Pad, answers: Words) -> None:
    pad.answers[:] = answers
    pad.starts.clear()
    at = 0
    while at < len(answers):
        pad.starts.append(at)
        at = skip(answers, at, 1)


def weigh_moves(t: Table, habits: Habits, pad: Pad, seat: int) -> None:
    """Gives each move on the pad its traits and its liking."""
    pad.traits.clear()
    pad.sizes.clear()
    pad.firsts[:] = [0]
    pad.likings.clear()
    pad.progress = progress_of(t, habits)
    contexts, owned = _contexts(t, habits, pad, seat), _owned(t, habits, seat)
    position = position_key(t, seat) if habits.style.is_small else 0
    played = _played_by_others(t, habits, seat)
    outlook: list[int] = []
    if habits.style.is_blind:
        outlook = outlook_of(t, habits, pad, seat)
    for number in range(len(pad.starts)):
        assert t.ask is not None
        answer = list(take1(pad.answers, pad.starts[number]))
        action = mixed(1, t.program.action_numbers[t.ask][answer[0]])
        _add_in_contexts(pad, action, contexts)
        if habits.style.is_blind:
            add_blind_traits(t, habits, pad, seat, action, answer, outlook)
        if habits.style.is_pack and len(answer) == 2 and pieces_in_answer(t, answer):
            _add_standing(t, habits, pad, seat, action, answer[1], played)
        whole = _add_choices(t, pad, seat, action, answer, contexts, owned)
        if habits.style.is_small:
            add_trait(pad, whole, position, 2.0)
        liking = 0.0
        for at in range(pad.firsts[number], len(pad.traits)):
            liking += habits.weights[pad.traits[at]] * pad.sizes[at]
        pad.firsts.append(len(pad.traits))
        pad.likings.append(liking)
    pad.work += len(pad.traits) + habits.style.gauges


def _contexts(t: Table, habits: Habits, pad: Pad, seat: int) -> list[int]:
    """Always, and the stage of the game on two scales. In a small game, also each piece in hand."""
    found = [0, _EARLY_TILES + int(3 * pad.progress), _LATE_TILES + int(7 * pad.progress)]
    if habits.style.is_small:
        for place in habits.style.hands:
            if t.box.place_owners[place] == seat:
                found.extend([mixed(2, outside_of(t, seat, piece)) for piece in t.at[place]])
    return found


def _owned(t: Table, habits: Habits, seat: int) -> list[int]:
    """How many pieces with each front lie in the seat's places."""
    counts = [0] * habits.style.fronts
    for place, pile in enumerate(t.at):
        if t.box.place_owners[place] == seat and place not in habits.style.blind_spots:
            for piece in pile:
                counts[t.box.front_numbers[piece]] += 1
    return counts


def _played_by_others(t: Table, habits: Habits, seat: int) -> list[int]:
    """The pieces that lie alone and in sight in other seats' places."""
    found: list[int] = []
    if habits.style.is_pack:
        for place, pile in enumerate(t.at):
            owner = t.box.place_owners[place]
            if len(pile) == 1 and owner is not None and owner != seat and sees(t, seat, pile[0]):
                found.append(pile[0])
    return found


def _add_standing(
    t: Table, habits: Habits, pad: Pad, seat: int, action: int, piece: int, played: Sequence[int]
) -> None:
    """Whether the card matches the suit of one of those, and if so, whether it is the highest."""
    if sees(t, seat, piece):
        standing = _OFF_SUIT if played else _FIRST
        for other in played:
            if habits.style.suits[other] == habits.style.suits[piece]:
                standing = max(standing, _HIGHEST if piece > other else _LOWER)
        add_trait(pad, mixed(action, _STANDING + standing), len(played), 1.0)
        add_trait(pad, mixed(action, _STANDING + standing), -1 - piece, 2.0)


def _add_in_contexts(pad: Pad, key: int, contexts: Sequence[int]) -> None:
    for context in contexts:
        add_trait(pad, key, context, 1.0)


def _add_choices(
    t: Table,
    pad: Pad,
    seat: int,
    action: int,
    answer: Words,
    contexts: Sequence[int],
    owned: Sequence[int],
) -> int:
    """Each thing that is chosen has traits of its own. Gives a key for the whole move."""
    assert t.ask is not None
    whole, choice, at = action, action, 1
    for shape in t.program.answer_shapes[t.ask][answer[0]]:
        count = answer[at] if shape > 1 else 1
        at += shape >> 1
        choice = mixed(choice, 1)
        for word in answer[at : at + count]:
            is_piece = shape & 1 == 1 and word is not None
            part = mixed(choice, outside_of(t, seat, word) if is_piece else word)
            _add_in_contexts(pad, part, contexts)
            if is_piece and sees(t, seat, word):
                copies = min(owned[t.box.front_numbers[word]], _MOST_COPIES)
                add_trait(pad, part, _COPIES + copies, 1.0)
            whole ^= part
        at += count
    return whole


def _set_chances(pad: Pad, sharpness: float, whim: float) -> None:
    highest, total = pad.likings[0], 0.0
    for liking in pad.likings:
        highest = max(highest, liking)
    pad.chances.clear()
    for liking in pad.likings:
        pad.chances.append(_falling(sharpness * (highest - liking)))
        total += pad.chances[-1]
    for number in range(len(pad.chances)):
        pad.chances[number] = (1 - whim) * pad.chances[number] / total + whim / len(pad.chances)


def _falling(gap: float) -> float:
    """Nearly e to the minus `gap`, in arithmetic that is the same on every machine."""
    value = 1 / (1 + gap / 64)
    for _ in range(6):
        value *= value
    return value
