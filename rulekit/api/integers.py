"""Takes whole numbers of any integer type, such as NumPy's, and hands on Python's own."""

import operator
import secrets
from typing import Any

from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import with_article

_SEED_BITS = 1024


def kind_of(value: object) -> str:
    return with_article(type(value).__name__)


def as_integer(value: Any) -> int | None:
    """None for anything else, and for True and False."""
    try:
        return None if isinstance(value, bool) else int(operator.index(value))
    except TypeError:
        return None


def shown(value: object) -> str:
    number = as_integer(value)
    return repr(value if number is None else number)


def chosen_seed(seed: object) -> int:
    if seed is None:
        return secrets.randbits(128)
    number = int(seed) if isinstance(seed, int) else as_integer(seed)
    if number is None:
        raise UsageError(f"A seed is a whole number, not {kind_of(seed)}.")
    if number.bit_length() > _SEED_BITS:
        raise UsageError(f"A seed has at most {_SEED_BITS} bits.")
    return number


def checked_count(name: str, count: object, least: int = 0) -> int:
    number = as_integer(count)
    if number is None or number < least:
        raise UsageError(f"`{name}` is a whole number from {least} up, not {shown(count)}.")
    return number
