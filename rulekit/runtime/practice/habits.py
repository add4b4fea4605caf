"""What practice has taught about a game, and the pad on which a move is worked out from that."""

from typing import ClassVar, Self

from rulekit.native.dialect import Fixed, Record
from rulekit.runtime.box import SEEN_BY, Box
from rulekit.runtime.hashes import mixed
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word

SLOTS = 1 << 15
# Fuel is charged for the worst case, which is seldom met.
_FUEL_IN_A_STEP = 32
_FEW_FRONTS, _FRONTS_IN_A_MASK = 8, 62


class Style(Fixed):
    """What the box alone says about a game."""

    def __init__(self, box: Box) -> None:
        places, fronts = box.layout.places, len(box.distinct_fronts)
        self.fronts = fronts
        self.hands = [place for place in range(box.places) if box.is_hand[place]]
        # With so few kinds of hand, it can learn each position, and what play says about a hand.
        self.is_small = bool(self.hands) and fronts <= _FEW_FRONTS
        # Spreads that all see but their owner, who depends on hints.
        self.blind_spots = [
            place
            for place, seen_by in enumerate(box.place_seen_by)
            if SEEN_BY[seen_by] == "others" and box.is_spread[place]
        ]
        self.is_blind = bool(self.blind_spots) and fronts <= _FRONTS_IN_A_MASK
        # In a pack of suits and ranks, a card is judged against those that others have played.
        self.is_pack = bool(self.hands) and not box.has_twins and not self.is_small
        self.suits = _suits(box)
        zones = list(dict.fromkeys(place.group for place in places))
        self.zone_bits = [1 << zones.index(place.group) % _FRONTS_IN_A_MASK for place in places]
        self.gauges = 1 + len(box.plain_words) + box.places


def _suits(box: Box) -> list[int]:
    """For each piece, the number of its value of the attribute that has the fewest."""
    pieces = box.layout.pieces
    names = dict.fromkeys(name for piece in pieces for name in piece.attributes)
    columns = [[piece.attributes.get(name) for piece in pieces] for name in names]
    varied = [column for column in columns if len(set(column) - {None}) > 1]
    values = min(varied, key=lambda column: len(set(column)), default=[None] * len(pieces))
    numbers = {value: number for number, value in enumerate(dict.fromkeys(values))}
    return [numbers[value] for value in values]


class Habits(Record):
    """Traits and tells are hashed into their lists, where a few may share a slot."""

    ROOM: ClassVar[int] = 1 << 22
    style: Style
    weights: list[float]
    tells: list[int]
    # How far the game has got is a weighted sum of gauges, each as a share of its greatest reading.
    clock: list[float]
    tops: list[float]
    # The usual size of a final lead, which is the unit of worth, and the moves in an episode.
    spread: float
    length: float

    def __init__(self, style: Style) -> None:
        self.style, self.weights = style, [0.0] * SLOTS
        self.tells = [0] * SLOTS if style.is_small else []
        self.clock, self.tops = [0.0] * style.gauges, [1.0] * style.gauges
        self.spread = self.length = 1.0

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


class Pad(Record):
    """The moves of one decision. Move n has the traits from `firsts[n]` up to `firsts[n + 1]`."""

    ROOM: ClassVar[int] = 1 << 26
    answers: list[Word]
    starts: list[int]
    traits: list[int]
    sizes: list[float]
    firsts: list[int]
    # For each move, the sum of its traits' weights, and its chance.
    likings: list[float]
    chances: list[float]
    progress: float
    # The scores as the episode began.
    scores: list[int]
    # A mask of the fronts that would score if played blind, and the score at which it was found.
    scoring: int
    scoring_at: int | None
    work: int

    def __init__(self) -> None:
        self.answers, self.starts, self.traits, self.sizes, self.firsts = [], [], [], [], []
        self.likings, self.chances, self.scores = [], [], []
        self.progress, self.scoring, self.scoring_at, self.work = 0.0, 0, None, 0

    def restore(self, other: Self) -> None:
        vars(self).update({k: v[:] if isinstance(v, list) else v for k, v in vars(other).items()})


def charge_rules(t: Table, pad: Pad) -> None:
    """Adds what the rules have spent since the last charge to the pad's work."""
    refuel(t)
    pad.work += t.work // _FUEL_IN_A_STEP
    t.work = 0


def slot_of(key: int, context: Word) -> int:
    return mixed(key + 1, context) & SLOTS - 1


def add_trait(pad: Pad, key: int, context: Word, size: float) -> None:
    pad.traits.append(slot_of(key, context))
    pad.sizes.append(size)


def readings(t: Table) -> list[float]:
    """The gauges: a constant, the public variables, and how many pieces each place holds."""
    found = [1.0]
    for slot in t.box.plain_words:
        word = t.words[slot]
        found.append(0.0 if word is None else float(word))
    for pile in t.at:
        found.append(float(len(pile)))
    return found


def progress_of(t: Table, habits: Habits) -> float:
    """From 0 at the start of an episode to just under 1 at its end."""
    total = 0.0
    for at, reading in enumerate(readings(t)):
        total += habits.clock[at] * max(-1.0, min(reading / habits.tops[at], 1.0))
    return max(0.0, min(total, 0.999))
