"""Operations on values that generated code calls, with the checks that keep it within limits."""

from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn

from rulekit.engine.table import Table
from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.model.types import Type, Value

_LOWEST = float("-inf")


def exhausted() -> NoReturn:
    raise Fault(
        "endless-loop",
        f"the rules took over {limits.STEPS_BETWEEN_MOVES:,} steps here without anyone moving",
        "A loop needs an `ask` that someone can answer, or a condition that ends it.",
    )


def spend(table: Table, steps: int) -> None:
    table.fuel -= steps
    if table.fuel < 0:
        exhausted()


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


def bounded(table: Table, items: tuple[Value, ...]) -> tuple[Value, ...]:
    """A list of numbers that is stored, and so could grow a little with each step."""
    spend(table, 2 * len(items))
    for item in items:
        if isinstance(item, tuple):
            bounded(table, item)
        elif item and abs(item) > limits.INTEGER:
            too_large()
    return items


def _too_long() -> NoReturn:
    raise Fault("list-too-long", f"this list would have over {limits.LIST_LENGTH:,} elements")


def sized(table: Table, items: tuple[Value, ...]) -> tuple[Value, ...]:
    spend(table, len(items) >> 1)
    return _too_long() if len(items) > limits.LIST_LENGTH else items


def nested(table: Table, lists: tuple[Value, ...], depth: int) -> tuple[Value, ...]:
    """A list of lists may hold one list many times, so the limit is on all that is inside it."""
    inside = lists
    for _ in range(depth - 1):
        inside = flatten(table, inside)
    return lists


def numbers(table: Table, low: int, high: int) -> tuple[int, ...]:
    if high - low >= limits.LIST_LENGTH:
        _too_long()
    return sized(table, tuple(range(low, high + 1)))


def flatten(table: Table, lists: Iterable[Sequence[Value]]) -> tuple[Value, ...]:
    joined: list[Value] = []
    for items in lists:
        joined += items
        if len(joined) > limits.LIST_LENGTH:
            _too_long()
    spend(table, len(joined) >> 1)
    return tuple(joined)


def without(table: Table, items: Sequence[Value], removed: Sequence[Value]) -> tuple[Value, ...]:
    spend(table, len(items) + len(removed))
    unwanted = set(removed)
    return tuple([item for item in items if item not in unwanted])


def divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        raise Fault("division-by-zero", "this divides by zero")
    return dividend // divisor


def remainder(dividend: int, divisor: int) -> int:
    return dividend - divide(dividend, divisor) * divisor


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise Fault("negative-power", f"a power cannot be negative, and this one is {exponent}")
    if abs(base) > 1 and exponent > limits.INTEGER.bit_length():
        too_large()
    result: int = base**exponent
    return too_large() if abs(result) > limits.INTEGER else result


def next_player(table: Table, seat: int) -> int | None:
    """The first player still in, going clockwise from this seat and including it."""
    for player in table.players:
        if player >= seat:
            return player
    return table.players[0] if table.players else None


def ordering(kind: Type) -> Callable[[Value], Value] | None:
    """A sort key for values of this type, or None if they sort as they are. `none` comes first."""
    if kind.kind == "list":
        key = ordering(kind.element)
        return key and (lambda items: tuple(map(key, items)))
    if kind.kind == "name" and kind.members:
        ranks = {name: rank for rank, name in enumerate(kind.members)}
        return lambda name: ranks.get(name, -1)
    if kind.kind in ("name", "text"):
        return lambda text: text or ""
    return (lambda number: _LOWEST if number is None else number) if kind.optional else None
