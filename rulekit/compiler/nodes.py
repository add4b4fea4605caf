"""The nodes that only the compiler makes."""

from dataclasses import dataclass

from rulekit.language.checked.statements import Statement
from rulekit.language.checked.values import Definition, Expr, Local, Located
from rulekit.runtime.program import Code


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


@dataclass(eq=False)
class Line(Statement):
    at: Located
    text: str
    arguments: tuple[Expr, ...] = ()


@dataclass(eq=False)
class Wait(Statement):
    """If the condition holds, the game waits here."""

    condition: Expr


@dataclass(frozen=True)
class Compiled:
    """A procedure's function, what it may return besides DONE, and the steps it leaves unpaid."""

    function: Code
    waits: bool
    ends_turn: bool
    ends_game: bool
    cost: int


@dataclass(eq=False)
class Invoke(Statement):
    """Calls a procedure, and puts what it returns in `status`."""

    at: Located
    callee: Compiled
    arguments: tuple[Expr, ...]
    status: Local
