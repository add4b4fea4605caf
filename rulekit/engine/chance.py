"""Sources of chance. They use only `Random.random`, whose sequence no Python version changes."""

import hashlib
import random
from collections.abc import Callable, Sequence
from functools import partial
from math import floor
from typing import TypeVar

Item = TypeVar("Item")
# A die's side or a blind pick, counted from 0, or the new order of a shuffled place.
Outcome = int | list[int]


def derive_seed(*parts: object) -> int:
    """A seed from which neither the parts nor any sibling seed can be worked out."""
    text = "/".join(hex(part) if isinstance(part, int) else str(part) for part in parts)
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:16])


class Chance:
    def __init__(self, source: Callable[[], float]) -> None:
        self.random = source

    @staticmethod
    def seeded(*parts: object) -> "Chance":
        return Chance(random.Random(derive_seed(*parts)).random)

    def below(self, count: int) -> int:
        return floor(self.random() * count)

    def shuffled(self, items: Sequence[Item]) -> tuple[Item, ...]:
        # Each item's key is the next random number, fetched without a call into Python.
        return tuple(sorted(items, key=partial(next, iter(self.random, None))))


class RecordedChance(Chance):
    """The chance of one move, noted in `outcomes`. Most moves need none, so it seeds late."""

    _source: Chance | None = None

    def __init__(self, seed: int, move_number: int) -> None:
        self._parts = (seed, move_number)
        self.outcomes: list[Outcome] = []

    def _fresh(self) -> Chance:
        if self._source is None:
            self._source = Chance.seeded(*self._parts)
        return self._source

    def _number(self, count: int) -> int:
        return self._fresh().below(count)

    def _order(self, count: int) -> list[int]:
        return list(self._fresh().shuffled(range(count)))

    def below(self, count: int) -> int:
        number = self._number(count)
        self.outcomes.append(number)
        return number

    def shuffled(self, items: Sequence[Item]) -> tuple[Item, ...]:
        order = self._order(len(items))
        self.outcomes.append(order)
        return tuple(items[index] for index in order)


class ChanceMismatch(Exception):
    """Recorded chance does not fit what the rules ask of it."""


class ReplayedChance(RecordedChance):
    """Gives back recorded outcomes, which may come from a damaged file."""

    def __init__(self, recorded: Sequence[object]) -> None:
        self._recorded = recorded
        self.outcomes = []

    def _next(self) -> object:
        if len(self.outcomes) == len(self._recorded):
            raise ChanceMismatch("the rules need more chance than is recorded")
        return self._recorded[len(self.outcomes)]

    def _number(self, count: int) -> int:
        number = self._next()
        if type(number) is not int or not 0 <= number < count:
            raise ChanceMismatch(f"the rules need a number from 0 to {count - 1} here")
        return number

    def _order(self, count: int) -> list[int]:
        order = self._next()
        numbers = isinstance(order, list) and all(type(index) is int for index in order)
        if not (isinstance(order, list) and numbers and sorted(order) == list(range(count))):
            raise ChanceMismatch(f"the rules need a shuffle of {count} pieces here")
        return order

    def check_used_up(self) -> None:
        if len(self.outcomes) < len(self._recorded):
            raise ChanceMismatch("more chance is recorded than the rules use")
