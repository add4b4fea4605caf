"""The dialect: a small, typed part of Python that CPython runs as is, and `Machine` natively.

Values
    `int`, `bool` and `int | None` are words of 64 bits, and `float` is a double. Arithmetic on
    words wraps, so code must either stay in range or mask its result. `list[T]` and `Sequence[T]`
    hold any of these, or lists. A list that is no field of a record lives in an arena, which a
    function gives back if it returns no list and can have stored none. A local has the type of its
    annotation or else of its first value, so `[]` needs an annotation unless it is to hold words.
    `and` and `or` give bools, and a computed index may not be negative.

Functions
    Top-level and annotated, with positional parameters. They may recurse. A function is translated
    once for each choice of its `TypeVar`s and of its fixed arguments.

Fixed values
    Whatever is known before the code runs: globals, instances of `Fixed` with their attributes,
    tuples, functions, and `isinstance(x, list)`. A test on one picks its branch at translation, a
    `for` over a tuple is unrolled, and a fixed list becomes constant data.

Streams
    A parameter of type `Iterable[T]` takes a list, a generator expression, or a call of a generator
    function, which may be a nested one without parameters. The loop is fused with its source.

Failure
    Native code never explains itself. On `raise`, an index out of range, a division by zero, a full
    arena or too deep a recursion it gives up, and the caller asks CPython what happens there.
    So a `try` has only a `finally`, and no `return`, `yield` or `break` may leave it.
"""

from collections.abc import Callable
from functools import lru_cache
from math import prod
from typing import Annotated, Any, ClassVar, Self, TypeVar

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Value = TypeVar("_Value")

# A field that only CPython has. Natively it reads as None, so `if table.observer:` is dropped.
Outside = Annotated[_Value | None, "outside"]
SNAPSHOTS = 3


class Fixed:
    """An object whose attributes never change, and so are constants to the translator."""


class Record:
    """Mutable state, of which a machine holds one for each class, in `ROOM` bytes of its own.

    A field is a word, a float, a flat list, a `Sequence` of flat lists whose number never changes,
    a `Fixed` or an `Outside`. Lists are changed in place, and never replaced by others.
    """

    ROOM: ClassVar[int] = 1 << 25
    _snapshots: dict[int, Self]

    def restore(self, other: Self) -> None:
        """Takes on copies of the other's words, floats and lists. Only CPython calls it."""
        raise NotImplementedError


def save(record: Record, slot: int) -> None:
    """Keeps a snapshot under a fixed number below `SNAPSHOTS`. It outlasts the call."""
    snapshot = object.__new__(type(record))
    snapshot.restore(record)
    vars(record).setdefault("_snapshots", {})[slot] = snapshot


def load(record: Record, slot: int) -> None:
    """Goes back to a snapshot. A list that was read from the record before is then void."""
    record.restore(vars(record)["_snapshots"][slot])


def host(*, writes: bool = False) -> Callable[[_Function], _Function]:
    """Marks a function that stays in CPython, and may be any Python. Native code calls back to it.

    It takes words, flat lists, fixed values and records, and gives a word, a flat list or nothing.
    It gets a record as it stands natively, and if it `writes`, that is taken back afterwards.
    """

    def mark(function: _Function) -> _Function:
        vars(function)["host_writes"] = writes
        return function

    return mark


def remembered(*sizes: int) -> Callable[[_Function], _Function]:
    """Marks a function of words alone, whose result is worked out once for each call.

    Natively that goes for arguments that are None, or from 0 to just under their `sizes`. Nobody
    may change a list that it gives.
    """

    def mark(function: _Function) -> _Function:
        cached: Any = lru_cache(maxsize=prod(size + 1 for size in sizes))(function)
        cached.remembered_sizes = sizes
        return cached  # type: ignore[no-any-return]

    return mark


def define(source: str, name: str, namespace: dict[str, Any]) -> Callable[..., Any]:
    """Makes a generated function, which keeps its source for the translator."""
    exec(compile(source, "<rules>", "exec"), namespace)
    function: Callable[..., Any] = namespace[name]
    vars(getattr(function, "__wrapped__", function))["dialect_source"] = source
    return function
