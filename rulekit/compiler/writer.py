"""Collects the lines of one generated function."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rulekit.language.checked import Expr, Local, Located

if TYPE_CHECKING:
    from rulekit.compiler.unit import Unit

# Work up to this many steps is not counted where it happens, but by whatever repeats it.
UNCOUNTED_STEPS = 12_000


def likely(worst_case: int) -> int:
    """The steps to charge for work whose uncounted loops mostly end well short of their bound."""
    return min(worst_case, 60 + worst_case // 5)


@dataclass(slots=True)
class Line:
    depth: int
    text: str
    origin: Located


class Writer:
    """`cost` adds up the steps of the code written so far that count against nobody's fuel yet."""

    def __init__(self, unit: "Unit", origin: Located) -> None:
        self.unit = unit
        self.origin = origin
        # In a playout nobody observes, and asks are answered at random.
        self.playout = False
        self.lines: list[Line] = []
        self.depth = 0
        self.cost = 0
        self.names: dict[Local, str] = {}
        self.known: dict[Expr, str] = {}
        self._deferred: dict[Expr, str] = {}
        self._temporaries = 0

    def emit(self, text: str, origin: Located | None = None) -> None:
        self.lines.append(Line(self.depth, text, origin or self.origin))

    @contextmanager
    def block(self, header: str, origin: Located | None = None) -> Iterator[None]:
        self.emit(f"{header}:", origin)
        self.depth += 1
        start = len(self.lines)
        yield
        if len(self.lines) == start:
            self.emit("pass")
        self.depth -= 1

    def fresh(self) -> str:
        self._temporaries += 1
        return f"v{self._temporaries}"

    def declare(self, local: Local) -> str:
        self.names[local] = self.fresh()
        return self.names[local]

    def store(self, text: str, origin: Located | None = None) -> str:
        name = self.fresh()
        self.emit(f"{name} = {text}", origin)
        return name

    def keep(self, text: str) -> str:
        """Python that can be repeated at no cost."""
        return text if text.isalnum() else self.store(text)

    def share(self, text: str) -> tuple[str, str]:
        """Python for a value's first use within one expression, and for its later uses."""
        name = text if text.isalnum() else self.fresh()
        return text if name == text else f"({name} := {text})", name

    def value(self, expr: Expr) -> str:
        """A Python expression, after whatever statements it needs. It cannot fail."""
        self.cost += 1
        expr = self.unit.rewrite(expr)
        if expr in self.known:
            return self.known[expr]
        if expr not in self._deferred:
            return self.unit.lower(self, expr)
        name = self._deferred[expr]
        with self.block(f"if {name} is None"):
            self.emit(f"{name} = {self.unit.lower(self, expr)}")
        return name

    def is_known(self, expr: Expr) -> bool:
        return expr in self.known or expr in self._deferred

    @contextmanager
    def knowing(self, values: dict[Expr, str]) -> Iterator[None]:
        """For a while, these expressions stand for names that hold their values."""
        before, self.known = self.known, self.known | values
        yield
        self.known = before

    @contextmanager
    def hoisting(self, bodies: list[Expr], changing: list[Local]) -> Iterator[None]:
        """Works out only once whatever in these expressions reads no changing local.

        What is dear, or may fail, waits for its first use.
        """
        deferred, self._deferred = self._deferred, self._deferred.copy()
        with self.knowing({}):
            for part, at_once in self.unit.invariants(map(self.unit.rewrite, bodies), changing):
                if self.is_known(part):
                    continue
                if at_once:
                    self.known[part] = self.atom(part)
                else:
                    self._deferred[part] = self.store("None")
            yield
        self._deferred = deferred

    def atom(self, expr: Expr) -> str:
        return self.keep(self.value(expr))

    def aside(self, write: Callable[[], str]) -> tuple[list[Line], str]:
        """Writes some code without adding it yet, so that it can be made conditional."""
        kept, depth = self.lines, self.depth
        self.lines, self.depth = [], 0
        text = write()
        written, self.lines, self.depth = self.lines, kept, depth
        return written, text

    def splice(self, lines: list[Line]) -> None:
        self.lines += [Line(self.depth + line.depth, line.text, line.origin) for line in lines]

    def fuel_lines(self, steps: str, origin: Located) -> list[Line]:
        return [
            Line(self.depth, f"t.fuel -= {steps}", origin),
            Line(self.depth, "if t.fuel < 0: exhausted()", origin),
        ]

    @contextmanager
    def loop(self, item: str, items: str, most: int | None, origin: Located) -> Iterator[None]:
        """A `for` loop over at most `most` items, whose steps are counted."""
        start, before = len(self.lines), self.cost
        with self.block(f"for {item} in {items}", origin):
            yield
        each = self.cost - before + 1
        if most is not None and most * each <= UNCOUNTED_STEPS:
            self.cost = before + most * each
        else:
            self.lines[start:start] = self.fuel_lines(f"len({items}) * {likely(each)}", origin)
            self.cost = before + 2

    def count_rounds(self, start: int, before: int, most: int | None, origin: Located) -> None:
        """Makes the body that began at line `start`, with the cost at `before`, pay as it runs."""
        each = self.cost - before + 1
        if most is None or most * each > UNCOUNTED_STEPS:
            self.lines[start:start] = self.fuel_lines(str(likely(each)), origin)
            most = 1
        self.cost = before + most * each


def tuple_of(items: list[str]) -> str:
    return f"({', '.join(items)}{',' * (len(items) == 1)})"
