"""Ranks poker dice. The rules call these functions like any of the library's."""

from collections import Counter
from collections.abc import Sequence

import rulekit

FACES = ("9", "10", "J", "Q", "K", "A")
STRAIGHT = "a straight"
# From worst to best, each with the sizes of its sets of equal dice.
HANDS = {
    "nothing": None,
    "a pair": (2, 1, 1, 1),
    "two pairs": (2, 2, 1),
    "three of a kind": (3, 1, 1),
    STRAIGHT: None,
    "a full house": (3, 2),
    "four of a kind": (4, 1),
    "five of a kind": (5,),
}


def _ranks(dice: Sequence[rulekit.Handle]) -> Counter[int]:
    return Counter(FACES.index(die.value) for die in dice)


def poker_hand(dice: Sequence[rulekit.Handle]) -> str:
    ranks = _ranks(dice)
    if len(ranks) == 5 and max(ranks) - min(ranks) == 4:
        return STRAIGHT
    sets = tuple(sorted(ranks.values(), reverse=True))
    return next((hand for hand, sizes in HANDS.items() if sizes == sets), "nothing")


def poker_strength(dice: Sequence[rulekit.Handle]) -> int:
    """The hand and then its dice, largest set first, read as the digits of one number."""
    ranks = _ranks(dice)
    strength = list(HANDS).index(poker_hand(dice))
    for rank in sorted(ranks.elements(), key=lambda rank: (ranks[rank], rank), reverse=True):
        strength = strength * len(FACES) + rank
    return strength


@rulekit.hookimpl
def rulekit_functions() -> list[rulekit.Function]:
    return [
        rulekit.Function(
            name="poker_hand",
            takes={"dice": "list of pieces"},
            returns=list(HANDS),
            help="What five poker dice show, such as two pairs.",
            call=poker_hand,
        ),
        rulekit.Function(
            name="poker_strength",
            takes={"dice": "list of pieces"},
            returns="number",
            help="A number that is higher for the better of two hands, and equal on a tie.",
            call=poker_strength,
        ),
    ]
