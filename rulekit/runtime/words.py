"""Values as words, and values of any depth as one flat list of words.

A word is a number, a yes/no, None, or the number of a player, piece, place or text. In a flat
list, a list is its length and then its elements.
"""

import threading
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

from rulekit.model.types import Type, Value

Word: TypeAlias = Any
Words = Sequence[Word]
T = TypeVar("T")


def put(words: list[Word], value: T) -> None:
    if isinstance(value, list):
        words.append(len(value))
        for item in value:
            put(words, item)
    else:
        words.append(value)


def gather(words: list[Word], value: T) -> None:
    """Adds all that is inside a value, without the lengths."""
    if isinstance(value, list):
        for item in value:
            gather(words, item)
    else:
        words.append(value)


def skip(words: Words, at: int, depth: int) -> int:
    """Where the next value begins."""
    if depth < 2:
        return at + 1 + (words[at] if depth == 1 else 0)
    following = at + 1
    for _ in range(words[at]):
        following = skip(words, following, depth - 1)
    return following


def is_held(words: Words, word: Word) -> bool:
    """Whether a list of single values has this one. Its length comes first, and is no element."""
    return words.count(word) > (1 if words[0] == word else 0)


def take1(words: Words, at: int) -> Words:
    return words[at + 1 : at + 1 + words[at]]


def take2(words: Words, at: int) -> Sequence[Words]:
    return [take1(words, start) for start in _starts(words, at, 1)]


def take3(words: Words, at: int) -> Sequence[Sequence[Words]]:
    return [take2(words, start) for start in _starts(words, at, 2)]


def _starts(words: Words, at: int, depth: int) -> list[int]:
    starts: list[int] = []
    following = at + 1
    for _ in range(words[at]):
        starts.append(following)
        following = skip(words, following, depth)
    return starts


def shape_of(kind: Type) -> int:
    """All that a walk over words needs to know of a type: its depth, and if it holds pieces."""
    return 2 * kind.depth + (kind.innermost.kind == "piece")


def find_pieces(words: Words, at: int, shapes: Sequence[int], found: list[int]) -> int:
    """Adds the position of each piece in some values, and gives the position after them."""
    for shape in shapes:
        at = _find_in(words, at, shape >> 1, found) if shape & 1 else skip(words, at, shape >> 1)
    return at


def _find_in(words: Words, at: int, depth: int, found: list[int]) -> int:
    following = at + 1
    if depth > 0:
        for _ in range(words[at]):
            following = _find_in(words, following, depth - 1, found)
    elif words[at] is not None:
        found.append(at)
    return following


class Texts:
    """Numbers a game's names and texts, and so turns the engine's values into words and back."""

    def __init__(self) -> None:
        self.all: list[str] = []
        self._numbers: dict[str, int] = {}
        self._lock = threading.Lock()

    def encode(self, value: Value) -> Value:
        if isinstance(value, tuple | list):
            return [self.encode(item) for item in value]
        if not isinstance(value, str):
            return value
        if value not in self._numbers:
            with self._lock:
                if value not in self._numbers:
                    self.all.append(value)
                    self._numbers[value] = len(self.all) - 1
        return self._numbers[value]

    def decode(self, value: Value, kind: Type) -> Value:
        if kind.of is not None:
            if kind.of.kind in AS_THEY_ARE:
                return tuple(value)
            return tuple([self.decode(item, kind.of) for item in value])
        if kind.kind in AS_THEY_ARE or value is None:
            return value
        return bool(value) if kind.kind == "flag" else self.all[value]

    def unpack(self, words: Words, at: int, kinds: Sequence[Type]) -> tuple[Value, ...]:
        values = []
        for kind in kinds:
            depth = kind.depth
            values.append(self.decode(_TAKERS[depth](words, at) if depth else words[at], kind))
            at = skip(words, at, depth) if depth else at + 1
        return tuple(values)

    def pack(self, values: Sequence[Value]) -> list[Word]:
        words: list[Word] = []
        for value in values:
            if type(value) is int:
                words.append(value)
            else:
                put(words, self.encode(value))
        return words


AS_THEY_ARE = ("number", "player", "piece", "place", "none", "unknown")
_TAKERS: dict[int, Any] = {1: take1, 2: take2, 3: take3}
