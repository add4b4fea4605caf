"""The nodes that only the compiler makes."""

from dataclasses import dataclass

from rulekit.language.checked.statements import Statement
from rulekit.language.checked.values import Definition, Expr, Local, Located, Read
from rulekit.model.types import Value


@dataclass(eq=False)
class Template(Expr):
    """Dialect text, with a `{}` for each argument."""

    text: str
    arguments: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Remembered(Expr):
    """A definition that reads only the layout and its keys, each of which has so many values."""

    definition: Definition
    keys: tuple[Expr, ...]
    sizes: tuple[int, ...]
    # If it has one key and is worked out beforehand: its words for each value, and for none.
    entries: tuple[list[Value], Value] | None = None


@dataclass(eq=False)
class Line(Statement):
    at: Located
    text: str
    arguments: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Wait(Statement):
    """If the condition holds, the game waits here."""

    condition: Expr


@dataclass(eq=False)
class Remark(Statement):
    """Statements that only speak, and so run only under an observer."""

    body: list[Statement]

    @property
    def inner(self) -> list[Statement]:
        return self.body


@dataclass(frozen=True)
class Compiled:
    """A procedure's function, what it may return besides DONE, and the steps it leaves unpaid.

    Where it is called from inside itself, `circle` has the names on the way.
    """

    name: str
    waits: bool
    ends_turn: bool
    ends_game: bool
    cost: int
    circle: tuple[str, ...] = ()


@dataclass(eq=False)
class Invoke(Statement):
    """Calls a procedure, and puts what it returns in `status`."""

    at: Located
    callee: Compiled
    arguments: tuple[Expr, ...]
    status: Local


def substituted(expr: Expr, replacements: dict[Local, Expr]) -> Expr:
    """Parts that mention none of the locals stay the same objects, so they are worked out once."""
    if isinstance(expr, Read):
        return replacements.get(expr.local, expr)
    return expr.with_parts(lambda part: substituted(part, replacements))
