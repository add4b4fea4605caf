"""Types, and what an expression can be while it is translated."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rulekit.native.errors import Misfit

NONE = -(1 << 63)
# "blank" is the base of None and of what an empty list holds. It fits every type.
Base = Literal["word", "float", "blank"]


class Type(NamedTuple):
    """A base inside `depth` lists. Bit n of `holes` says that None may stand n lists deep."""

    base: Base
    depth: int = 0
    holes: int = 0

    @property
    def item(self) -> "Type":
        return Type(self.base, max(self.depth - 1, 0), self.holes >> 1)

    @property
    def listed(self) -> "Type":
        return Type(self.base, self.depth + 1, self.holes << 1)

    @property
    def is_float(self) -> bool:
        return self.base == "float" and not self.depth

    @property
    def wasm(self) -> str:
        return "f64" if self.is_float else "i64"

    def __str__(self) -> str:
        return (
            "list[" * self.depth + ("float" if self.base == "float" else "int") + "]" * self.depth
        )


WORD, FLOAT, BLANK = Type("word"), Type("float"), Type("blank")
NOTHING = Type("blank", 0, 1)


def join(first: Type, second: Type) -> Type:
    """The type that holds both: the deeper one, and floats rather than words."""
    if first == second:
        return first
    bases = (first.base, second.base)
    base: Base = "float" if "float" in bases else "word" if "word" in bases else "blank"
    return Type(base, max(first.depth, second.depth), first.holes | second.holes)


def fits(given: Type, wanted: Type) -> bool:
    """Whether the same bits serve as the wanted type."""
    if given.base == "blank":
        return given.depth <= wanted.depth or wanted.base == "blank"
    if wanted.base == "blank":
        return given.depth >= wanted.depth and not given.is_float
    if given.depth == wanted.depth:
        return given.base == wanted.base
    return 0 < given.depth < wanted.depth


def wrapped(number: int | None) -> int:
    """The word for a constant. One from 2**63 up stands for its bits, as masks need."""
    if number is None:
        return NONE
    if not NONE <= number < 1 << 64:
        raise Misfit(f"{number} does not fit 64 bits")
    return (number - NONE) % (1 << 64) + NONE


class Span(NamedTuple):
    """The items of a list whose length never changes: words, or else the headers of rows."""

    start: int
    length: int
    rows: bool = False


@dataclass(slots=True)
class Known:
    """A fixed value, or a record."""

    value: Any


@dataclass(slots=True)
class Code:
    """Instructions that leave one value on the stack."""

    text: str
    type: Type
    simple: bool = False  # It has no effect and no cost, so it may be repeated or left out.
    constant: bool = False
    resident: bool = False  # It is a record's list, and so never grows in the arena.
    span: Span | None = None
    test: str | None = None  # The same as an i32, if it is a bool.

    def at(self, text: str) -> "Code":
        """The same value, read from a local."""
        return Code(text, self.type, True, False, self.resident, self.span)

    def typed(self, new: Type) -> "Code":
        return Code(self.text, new, self.simple, self.constant, self.resident, self.span, self.test)


@dataclass(slots=True)
class Stream:
    """A loop that lacks its body. `produce` asks for the body's text wherever it has an item."""

    setup: str
    produce: "Callable[[Consumer], str]"


@dataclass(slots=True)
class Group:
    """A tuple that is not wholly fixed. It never exists natively."""

    items: "list[Value]"


Value = Known | Code | Stream | Group
Consumer = Callable[[Value], str]
FAILURE = Code("unreachable", BLANK)


def flag(test: str) -> Code:
    """The bool for instructions that leave an i32 of 0 or 1."""
    return Code(f"{test} i64.extend_i32_u", WORD, test=test)


def after(setup: str, code: Code) -> Code:
    if not setup:
        return code
    test = code.test and f"{setup} {code.test}"
    return Code(f"{setup} {code.text}", code.type, False, False, code.resident, code.span, test)
