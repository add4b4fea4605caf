"""Collects the lines of one generated function."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from rulekit.compiler.facts import may_try
from rulekit.compiler.passes.hoisting import invariants
from rulekit.compiler.unit import SourceLine, Unit, annotation
from rulekit.language.checked.values import Expr, Local, Located, read
from rulekit.model import limits
from rulekit.model.types import NUMBER, Type
from rulekit.runtime.program import Code

# Work up to this many steps is not counted where it happens, but by whatever repeats it.
UNCOUNTED_STEPS = 12_000
_FRAMES_IN_A_RULE, _MOST_FRAMES = 8, 25_000


def likely(worst_case: int) -> int:
    """The steps to charge for work whose uncounted loops mostly end well short of their bound."""
    return min(worst_case, 60 + worst_case // 5)


class Writer:
    """`cost` adds up the steps of the code written so far that count against nobody's fuel yet.

    A function that `is_free` has no table. Its work is known to be small, and is never counted.
    """

    def __init__(self, unit: Unit, origin: Located, is_free: bool = False) -> None:
        self.unit, self.origin, self.is_free = unit, origin, is_free
        self.lines: list[SourceLine] = []
        self.depth = 0
        self.is_tried = False
        self.cost = 0
        self.names: dict[Local, str] = {}
        # The locals whose lists are not the table's own, and so stay as they are.
        self.owned: set[Local] = set()
        self.known: dict[Expr, str] = {}
        self._parameters = [] if is_free else ["t: Table"]
        self._generators: list[str] = []
        self._temporaries = 0
        # Known for the outermost expression that is being written.
        self._may_try: bool | None = None

    def emit(self, text: str, origin: Located | None = None) -> None:
        self.lines.append(SourceLine(self.depth, text, origin or self.origin))

    @contextmanager
    def block(self, header: str, origin: Located | None = None) -> Iterator[None]:
        self.emit(f"{header}:", origin)
        self.depth += 1
        start = len(self.lines)
        yield
        if len(self.lines) == start:
            self.emit("pass")
        self.depth -= 1

    @contextmanager
    def generator(self, item: Type) -> Iterator[str]:
        """A nested function whose body yields such items. Gives a call of it."""
        self._generators.append(name := self.unit.new_name())
        with self.block(f"def {name}() -> S{item.depth}"):
            yield f"{name}()"

    def fresh(self) -> str:
        self._temporaries += 1
        return f"v{self._temporaries}"

    def declare(self, local: Local) -> str:
        self.names[local] = self.fresh()
        return self.names[local]

    def parameter(self, name: str, kind: Type) -> None:
        self._parameters.append(f"{name}: {annotation(kind)}")

    def store(self, text: str, kind: Type = NUMBER, origin: Located | None = None) -> str:
        name = self.fresh()
        self.emit(f"{name}: {annotation(kind)} = {text}", origin)
        return name

    def keep(self, text: str, kind: Type = NUMBER) -> str:
        """Code that can be repeated at no cost."""
        return text if text.isalnum() else self.store(text, kind)

    def value(self, expr: Expr) -> str:
        """An expression, after whatever statements it needs. It cannot fail."""
        self.cost += 1
        expr = self.unit.rewrite(expr)
        if self.unit.has_trials and self._may_try is None:
            self._may_try = may_try(expr, self.unit.once("may try", dict))
            text = self.value(expr)
            self._may_try = None
            return text
        return self.known.get(expr) or self.unit.lowerings[type(expr)](self, expr)

    def steady(self, items: str, kind: Type) -> str:
        """A list that may be the table's own, as one that no trial changes while it is in use."""
        may_change = kind.is_list_of("piece") or kind.is_list_of("player")
        return self.store(f"list({items})", kind) if self._may_try and may_change else items

    def atom(self, expr: Expr) -> str:
        return self.keep(self.value(expr), expr.type)

    def named(self, text: str, like: Expr) -> Expr:
        """An expression for a value that has been worked out already."""
        from_origin = Local(like.type, like)
        self.names[from_origin] = text
        return self.unit.rewrite.settled(read(from_origin, like.at))

    @contextmanager
    def hoisting(self, bodies: Iterable[Expr], changing: Sequence[Local]) -> Iterator[None]:
        """Works out now, and only once, whatever in these expressions reads no changing local."""
        before, self.known = self.known, self.known.copy()
        if self.unit.optimise:
            for part in invariants(map(self.unit.rewrite, bodies), changing):
                self.known[part] = self.atom(part)
        yield
        self.known = before

    def aside(self, write: Callable[[], str]) -> tuple[list[SourceLine], str]:
        """Writes some code without adding it yet, so that it can be made conditional."""
        kept, depth = self.lines, self.depth
        self.lines, self.depth = [], 0
        text = write()
        written, self.lines, self.depth = self.lines, kept, depth
        return written, text

    def splice(self, lines: list[SourceLine]) -> None:
        self.lines += [SourceLine(self.depth + depth, text, at) for depth, text, at in lines]

    def fuel_lines(self, steps: str, origin: Located) -> list[SourceLine]:
        texts = () if self.is_free else (f"t.fuel -= {steps}", "if t.fuel < 0: exhausted()")
        return [SourceLine(self.depth, text, origin) for text in texts]

    def charge(self, steps: str, origin: Located) -> None:
        self.lines += self.fuel_lines(steps, origin)

    def pay_on_entry(self, beyond: int = UNCOUNTED_STEPS) -> None:
        if self.cost > beyond:
            self.lines[:0] = self.fuel_lines(str(likely(self.cost)), self.origin)
            self.cost = 0

    @contextmanager
    def loop(self, item: str, items: str, most: int | None, origin: Located) -> Iterator[None]:
        """A `for` loop over at most `most` items, whose steps are counted."""
        start, before = len(self.lines), self.cost
        with self.block(f"for {item} in {items}", origin):
            yield
        self.pay_for_loop(items, most, before, start, origin)

    def pay_for_loop(
        self, items: str, most: int | None, before: int, start: int, origin: Located
    ) -> None:
        """For one that begins at line `start`, and whose body took the cost up from `before`."""
        each = self.cost - before + 1
        if most is not None and most * each <= UNCOUNTED_STEPS:
            self.cost = before + most * each
        else:
            self.lines[start:start] = self.fuel_lines(f"len({items}) * {likely(each)}", origin)
            self.cost = before + 2

    @contextmanager
    def rounds(self, most: int | None, origin: Located) -> Iterator[None]:
        """The body of a loop that may well end early, and so pays for each round as it begins."""
        lines, start, before = self.lines, len(self.lines), self.cost
        yield
        each = self.cost - before + 1
        if most is not None and most * each <= UNCOUNTED_STEPS:
            self.cost = before + most * each
        else:
            lines[start:start] = self.fuel_lines(str(likely(each)), origin)
            self.cost = before

    @contextmanager
    def deeper(self, counter: str, circle: tuple[str, ...], origin: Located) -> Iterator[None]:
        """Around a call that leads back to where it came from, if there is a `circle`."""
        if not circle:
            yield
            return
        # CPython must not run out of frames before the rules run out of levels.
        frames = min(1000 + limits.RECURSION * _FRAMES_IN_A_RULE * len(circle), _MOST_FRAMES)
        sys.setrecursionlimit(max(sys.getrecursionlimit(), frames))
        self.emit(f"t.{counter} += 1")
        self.emit(
            f"if t.{counter} > {limits.RECURSION}: too_deep({self.unit.constant(circle)})", origin
        )
        yield
        self.emit(f"t.{counter} -= 1")

    @contextmanager
    def observing(self) -> Iterator[None]:
        """Code that runs only under an observer, and on the observer's fuel. It may be nested."""
        before = self.cost
        with self.block("if t.observer"):
            own, lent = self.store("t.fuel"), self.store("t.observer.fuel")
            self.emit(f"t.fuel = {lent}")
            yield
            spent = f"{lent} - t.fuel + {likely(self.cost - before)}"
            self.emit(f"t.observer.fuel -= {spent}; t.fuel = {own}")
        self.cost = before

    def finish(self, result: str, decorator: str = "", name: str = "") -> Code:
        name = name or self.unit.new_name()
        heading = [decorator, f"def {name}({', '.join(self._parameters)}) -> {result}:"]
        lines = [SourceLine(0, text, self.origin) for text in heading if text]
        lines += [SourceLine(depth + 1, text, at) for depth, text, at in self.lines]
        return self.unit.define(name, lines, self._generators)


def blank(kind: Type) -> str:
    """What stands for none in a value of this type."""
    return {"list": "NOTHING", "flag": "False"}.get(kind.kind, "None")
