"""The generated functions of one program, and the names that they share."""

import math
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Protocol

from rulekit.compiler.passes import hoisting
from rulekit.compiler.writer import UNCOUNTED_STEPS, Line, Writer, likely
from rulekit.engine import asking, choosing, primitives, values
from rulekit.language.checked import Definition, Expr, Local, Located
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.layout import Layout
from rulekit.model.program import LINE_ORIGINS, Ask, Code
from rulekit.model.types import Value

_PLAIN_CODE = re.compile(r"[\w \n.,:;()\[\]=!<>+\-*/%&|~^]*", re.ASCII)
_FROM_THE_TABLE = {
    name: re.compile(rf"(?<![\w.]){name}[\[(]")
    for name in ("at", "where", "variables", "owned", "random")
}
_BUILT_INS = (len, tuple, set, math.floor, KeyError)
# Generated code calls the public functions of these modules by their own names.
_RUNTIME = {
    name: function
    for module in (asking, choosing, primitives, values)
    for name, function in vars(module).items()
    if getattr(function, "__module__", "") == module.__name__ and not name.startswith("_")
}


class Rewrite(Protocol):
    def __call__(self, expr: Expr) -> Expr: ...

    def settled(self, expr: Expr) -> Expr:
        """Marks an expression as needing no more rewriting."""
        ...


class _AsWritten:
    def __call__(self, expr: Expr) -> Expr:
        return expr

    settled = __call__


class Unit:
    """Code need not allow for an effect, such as `eliminate`, that is not among the `effects`."""

    def __init__(
        self,
        layout: Layout,
        lower: Callable[[Writer, Expr], str],
        optimise: bool,
        effects: set[str],
    ) -> None:
        self.eliminates = "eliminate" in effects
        self.reveals = "reveal" in effects
        self.redirects = "next_turn" in effects
        self.may_use_masks = True
        self.uses_masks = False
        self._lock = threading.RLock()
        self.asks: list[Ask] = []
        self.layout = layout
        self.lower = lower
        self.optimise = optimise
        self.rewrite: Rewrite = _AsWritten()
        self.sources: list[str] = []
        # Whatever a lowering works out once for the whole program.
        self.cache: dict[Value, Value] = {}
        self._constants: dict[int, str] = {}
        self._origins: dict[str, list[Located]] = {}
        self.namespace: dict[str, Value] = {
            "__builtins__": {function.__name__: function for function in _BUILT_INS},
            LINE_ORIGINS: self._origins,
            **_RUNTIME,
        }

    def invariants(
        self, bodies: Iterable[Expr], changing: list[Local]
    ) -> Iterable[tuple[Expr, bool]]:
        return hoisting.invariants(bodies, changing) if self.optimise else ()

    def constant(self, value: Value) -> str:
        if value is None or type(value) in (int, bool):
            return f"({value})" if value and value < 0 else str(value)
        if type(value) is tuple and not value:
            return "()"
        if id(value) not in self._constants:
            self._constants[id(value)] = name = f"k{len(self._constants)}"
            self.namespace[name] = value
        return self._constants[id(value)]

    def shared(self, key: Value, make: Callable[[], Value]) -> str:
        """A constant that is made the first time that it is needed."""
        if key not in self.cache:
            self.cache[key] = make()
        return self.constant(self.cache[key])

    def later(self, make: Callable[[], Code]) -> Callable[[], Code]:
        """Puts off compiling a function. Any thread may be the first to ask."""

        @cache
        def made() -> Code:
            with self._lock:
                return make()

        return made

    def writer(self, origin: Located, parameters: Sequence[Local] = ()) -> tuple[Writer, list[str]]:
        writer = Writer(self, origin)
        return writer, [writer.declare(local) for local in parameters]

    def finish(self, writer: Writer, parameters: Sequence[str]) -> Code:
        """Turns what was written into a function of the table and these parameters."""
        name, origin = f"rule{len(self._origins)}", writer.origin
        body = "\n".join(line.text for line in writer.lines)
        lines = [Line(-1, f"def {name}({', '.join(['t', *parameters])}):", origin)]
        lines += [
            Line(0, f"{n} = t.{n}", origin)
            for n, use in _FROM_THE_TABLE.items()
            if use.search(body)
        ]
        lines += writer.lines or [Line(0, "pass", origin)]
        source = "\n".join(" " * (line.depth + 1) + line.text for line in lines)
        assert _PLAIN_CODE.fullmatch(source), "an author's text must never become source"
        self._origins[name] = [line.origin for line in lines]
        try:
            # Python warns of such things as `3 is None`, which a constant in a rule can give.
            with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
                exec(compile(source, "<rules>", "exec"), self.namespace)
        except (SyntaxError, RecursionError, MemoryError):
            deepest = max(lines, key=lambda line: line.depth).origin.span
            message = "too many loops, filters or conditions are nested here"
            advice = "Give an inner part a name under `define`."
            raise RuleError([Diagnostic("too-complex", message, deepest, advice)]) from None
        self.sources.append(source)
        function: Code = self.namespace[name]
        return function

    def definition(self, definition: Definition) -> tuple[Code, int]:
        """Its function, and the steps that a call takes without counting them."""
        if definition not in self.cache:
            writer, parameters = self.writer(definition.body.at, definition.parameters)
            writer.emit(f"return {writer.value(definition.body)}")
            if writer.cost > UNCOUNTED_STEPS:
                writer.lines[:0] = writer.fuel_lines(str(likely(writer.cost)), writer.origin)
                writer.cost = 0
            self.cache[definition] = self.finish(writer, parameters), writer.cost + 4
        compiled: tuple[Code, int] = self.cache[definition]
        return compiled
