"""The generated functions of one program, and the names that they share."""

import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from types import FunctionType
from typing import NamedTuple, Protocol

from rulekit.language.checked.values import Definition, Expr, Located
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.types import Type, Value
from rulekit.native import dialect
from rulekit.runtime import (
    asks,
    endings,
    legality,
    primitives,
    queue,
    showing,
    table,
    trail,
    values,
    words,
)
from rulekit.runtime.box import Box
from rulekit.runtime.program import LINE_ORIGINS, Ask, Code
from rulekit.runtime.words import Word, Words

_PLAIN_CODE = re.compile(r"[\w \n.,:;()\[\]=!<>+\-*/%@&|]*", re.ASCII)
_BUILT_INS = (len, list, abs)
# Generated code calls the public functions of these modules by their own names.
_RUNTIME = {
    name: function
    for module in (asks, endings, legality, primitives, queue, showing, table, trail, values, words)
    for name, function in vars(module).items()
    if isinstance(function, FunctionType) and not name.startswith("_")
}
_BY_DEPTH = (Word, Words, Sequence[Words], Sequence[Sequence[Words]])
_ANNOTATIONS = {
    "Table": table.Table,
    **{f"W{depth}": kind for depth, kind in enumerate(_BY_DEPTH)},
    "W4": Sequence[Sequence[Sequence[Words]]],
    **{f"S{depth}": Iterator[kind] for depth, kind in enumerate(_BY_DEPTH)},  # type: ignore[valid-type]
}


class SourceLine(NamedTuple):
    depth: int
    text: str
    origin: Located


class Rewrite(Protocol):
    def __call__(self, expr: Expr) -> Expr: ...

    def settled(self, expr: Expr) -> Expr:
        """Marks an expression as needing no more rewriting."""
        ...


class _AsWritten:
    def __call__(self, expr: Expr) -> Expr:
        return expr

    settled = __call__


def annotation(kind: Type) -> str:
    """To the dialect a value is a word, inside so many lists."""
    return f"W{kind.depth}"


class Unit:
    def __init__(
        self,
        box: Box,
        lowerings: Mapping[type, Callable[..., str]],
        optimise: bool,
        eliminates: bool,
    ) -> None:
        self.box, self.layout = box, box.layout
        self.lowerings, self.optimise, self.eliminates = lowerings, optimise, eliminates
        self.rewrite: Rewrite = _AsWritten()
        self.needs_first_values = False
        # Whether a `show` is kept from the others if a secret may pick its audience.
        self.hides_audiences = False
        # Definitions whose functions have been called by name.
        self.awaited: list[Definition] = []
        self.awaited_trials: list[int] = []
        self.has_trials = False
        self.asks: list[Ask] = []
        self.frames: list[list[int]] = []
        self.sources: list[str] = []
        # Whatever a lowering works out once for the whole program.
        self.cache: dict[Value, Value] = {}
        self._numbers = count()
        self._constants: dict[int, str] = {}
        self._encoded: dict[int, tuple[Value, str]] = {}
        self._origins: dict[str, list[Located]] = {}
        self._namespace: dict[str, Value] = {
            "__builtins__": {function.__name__: function for function in _BUILT_INS},
            LINE_ORIGINS: self._origins,
            "box": box,
            "remembered": dialect.remembered,
            "NOTHING": legality.NOTHING,
            **_ANNOTATIONS,
            **_RUNTIME,
        }

    def new_name(self) -> str:
        return f"rule{next(self._numbers)}"

    def name_of(self, routine: object) -> str:
        """That of a definition's or a procedure's function, which may be written only later."""
        name: str = self.once(("name", routine), self.new_name)
        return name

    def constant(self, value: Value) -> str:
        """Stands for any object, as it is."""
        if value is None or type(value) in (int, bool):
            return f"({value})" if value and value < 0 else str(value)
        if id(value) not in self._constants:
            self._constants[id(value)] = name = f"k{len(self._constants)}"
            self._namespace[name] = value
        return self._constants[id(value)]

    def encoded(self, value: Value) -> str:
        """Stands for one of the engine's values, as words."""
        if not isinstance(value, tuple):
            return self.constant(self.box.texts.encode(value))
        if not value:
            return "NOTHING"
        if id(value) not in self._encoded:
            self._encoded[id(value)] = value, self.constant(self.box.texts.encode(value))
        return self._encoded[id(value)][1]

    def once(self, key: Value, make: Callable[[], Value]) -> Value:
        if key not in self.cache:
            self.cache[key] = make()
        return self.cache[key]

    def define(self, name: str, lines: Sequence[SourceLine], inner: Iterable[str]) -> Code:
        """`inner` are the names of the functions nested in it."""
        source = "\n".join(" " * line.depth + line.text for line in lines)
        assert _PLAIN_CODE.fullmatch(source), "an author's text must never become source"
        origins = [line.origin for line in lines]
        self._origins.update(dict.fromkeys([name, *inner], origins))
        try:
            # Python warns of such things as `3 is None`, which a constant in a rule can give.
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                function = dialect.define(source, name, self._namespace)
        except (SyntaxError, RecursionError, MemoryError):
            deepest = max(lines, key=lambda line: line.depth).origin.span
            message = "too many loops, filters or conditions are nested here"
            advice = "Give an inner part a name under `define`."
            raise RuleError([Diagnostic("too-complex", message, deepest, advice)]) from None
        self.sources.append(source)
        return function
