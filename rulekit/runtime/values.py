"""Operations on values that generated code calls, with the checks that keep it within limits."""

from collections.abc import Sequence
from typing import NoReturn

from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.native.dialect import host
from rulekit.runtime.box import Box
from rulekit.runtime.hashes import firsts
from rulekit.runtime.words import T, Word

# A sum may pass the limit on numbers on its way, as long as it stays far inside a machine word.
WIDEST = 1 << 58
LOWEST = -(1 << 62)
_INTEGER, _LONGEST = limits.INTEGER, limits.LIST_LENGTH
_FEW = 8


def not_a_number() -> NoReturn:
    raise Fault(
        "none-in-arithmetic",
        "a number is needed here, but this is none",
        "Say what it counts as then, as in `(card.value otherwise 0)`.",
    )


def missing(noun: str) -> NoReturn:
    raise Fault(
        "none-given",
        f"{noun} is needed here, but this is none",
        "Test for none first, or give a fallback with `otherwise`.",
    )


def nobody_on_turn() -> NoReturn:
    raise Fault("no-player", "`player` means nobody here, because it is nobody's turn")


def too_large() -> NoReturn:
    raise Fault("number-too-large", f"this number is beyond ±{limits.INTEGER:,}")


def too_long() -> NoReturn:
    raise Fault("list-too-long", f"this list would have over {limits.LIST_LENGTH:,} elements")


def too_deep(circle: Sequence[str]) -> NoReturn:
    raise Fault(
        "too-deep",
        f"this has led back to itself {limits.RECURSION} times: {' → '.join(circle)}",
        "Give it a case that ends, or use `repeat` for what goes on for long.",
    )


def _outside(low: int, high: int) -> NoReturn:
    # The number itself may be a secret.
    message = f"this number is not from {low} to {high}, as its variable says that it must be"
    raise Fault("out-of-range", message, "Widen its `from`, or hold it in with min(…) and max(…).")


def check_span(number: Word, low: int, high: int) -> None:
    if number is not None and not low <= number <= high:
        _outside(low, high)


def check_numbers(value: T) -> None:
    """For what is stored, and so could grow a little with each step."""
    if isinstance(value, list):
        for item in value:
            check_numbers(item)
    else:
        _check_number(value)


def _check_number(number: Word) -> None:
    if number is not None and abs(number) > _INTEGER:
        too_large()


def size_of(value: T) -> int:
    """A list of lists may hold one list many times, so the limit is on all that is inside it."""
    if not isinstance(value, list):
        return 1
    if not value or not isinstance(value[0], list):
        return len(value)
    size = 0
    for item in value:
        size += size_of(item)
        if size > _LONGEST:
            too_long()
    return size


def numbers(low: int, high: int) -> list[int]:
    if high - low >= _LONGEST:
        too_long()
    return list(range(low, high + 1))


def without(items: Sequence[T], removed: Sequence[T]) -> list[T]:
    if len(removed) <= _FEW:
        return [item for item in items if item not in removed]
    first = firsts(list(removed) + list(items))
    return [item for at, item in enumerate(items) if first[len(removed) + at] >= len(removed)]


def as_bits(items: Sequence[Word], size: int) -> list[int]:
    """Says for each number under `size` whether the list has it, in words of 32 bits."""
    bits = [0] * ((size >> 5) + 1)
    for item in items:
        if item is not None:
            bits[item >> 5] |= 1 << (item & 31)
    return bits


def multiply(left: int, right: int) -> int:
    # The product of two large numbers would wrap around before it could be looked at.
    if (abs(left) | abs(right)) >> 24 != 0 and right != 0 and abs(left) > _INTEGER // abs(right):
        too_large()
    return left * right


def divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise Fault("division-by-zero", "this divides by zero")
    return dividend // divisor


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divide(dividend, divisor) * divisor


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise Fault("negative-power", f"a power cannot be negative, and this one is {exponent}")
    if abs(base) <= 1 and exponent > 2:
        exponent = 2 - exponent % 2
    result = 1
    for _ in range(exponent):
        result = multiply(result, base)
    return result


def rank_in(ranks: Sequence[int], lowest: int, name: Word) -> int:
    """`ranks` begins at the text numbered `lowest`. None and any other name come first."""
    if name is None or not 0 <= name - lowest < len(ranks):
        return -1
    rank: int = ranks[name - lowest]
    return rank


@host()
def spelling(box: Box, text: Word) -> list[int]:
    """A key that puts texts in alphabetical order."""
    return [] if text is None else list(map(ord, box.texts.all[text]))


@host()
def initials(box: Box, text: Word) -> int:
    """As much of that key as fits in one word."""
    letters = b"" if text is None else box.texts.all[text].encode(errors="replace")
    return int.from_bytes(letters[:7].ljust(7, b"\0"))
