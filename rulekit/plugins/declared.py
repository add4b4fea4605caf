"""What a plugin declares its functions and effects with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Function:
    """A function for rules. `returns` is a type, or the names that it may give, in order."""

    name: str
    takes: Mapping[str, str]
    returns: str | Sequence[str]
    help: str
    call: Callable[..., Any]


@dataclass(frozen=True, kw_only=True)
class Effect:
    """Something that rules can `do`. `call` gets a context, and then what it `takes`."""

    name: str
    takes: Mapping[str, str]
    help: str
    call: Callable[..., None]
