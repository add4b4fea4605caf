"""Checked rules: what the language hands the compiler."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from rulekit.model.layout import Layout, Variable
from rulekit.model.program import AskMode
from rulekit.model.source import Span
from rulekit.model.types import UNKNOWN, Type, Value


class Located(Protocol):
    @property
    def span(self) -> Span: ...


@dataclass(eq=False, slots=True)
class Local:
    """A value with a name. `origin` is the expression that it is, or that it is an element of."""

    type: Type
    origin: "Expr | None" = None
    declared: Located | None = None
    reassigned: bool = False
    used: bool = False


@dataclass(eq=False, slots=True)
class Expr:
    """`op` says what to do with `args` and `data`. The compiler has one lowering for each op."""

    op: str
    type: Type
    at: Located
    args: tuple["Expr", ...] = ()
    data: Value = None

    @property
    def failed(self) -> bool:
        return self.type.kind == "unknown"

    def walk(self) -> Iterator["Expr"]:
        pending = [self]
        while pending:
            expr = pending.pop()
            yield expr
            pending += expr.args


def constant(value: Value, kind: Type, at: Located) -> Expr:
    return Expr("constant", kind, at, data=value)


def unknown(at: Located) -> Expr:
    return Expr("constant", UNKNOWN, at)


def read(local: Local, at: Located) -> Expr:
    local.used = True
    return Expr("local", local.type, at, data=local)


@dataclass(eq=False)
class Definition:
    """A `define` for one set of argument types, or any other rule that gives a value."""

    parameters: tuple[Local, ...]
    body: Expr


@dataclass(eq=False, slots=True)
class Label:
    """Names a block or a loop, so that a `Leave` can get out of it."""


@dataclass(eq=False, slots=True)
class Assign:
    local: Local
    value: Expr


@dataclass(eq=False, slots=True)
class SetVariable:
    at: Located
    variable: Variable
    holder: Expr | None
    value: Expr


@dataclass(eq=False, slots=True)
class Effect:
    """Runs a primitive, or a statement of a test."""

    name: str
    at: Located
    args: tuple[Expr, ...] = ()
    data: Value = None


@dataclass(eq=False, slots=True)
class If:
    branches: list[tuple[Expr, list["Statement"]]]
    otherwise: list["Statement"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Loop:
    """Runs for each element of `source`, or until it is left if there is none."""

    at: Located
    label: Label
    body: list["Statement"]
    element: Local | None = None
    source: Expr | None = None


@dataclass(eq=False, slots=True)
class Block:
    label: Label
    body: list["Statement"]


@dataclass(eq=False, slots=True)
class Leave:
    label: Label


@dataclass(eq=False, slots=True)
class Chosen:
    name: str
    at: Located
    local: Local
    candidates: Expr
    sizes: tuple[Expr, Expr] | None


@dataclass(eq=False, slots=True)
class Offered:
    """An action where it is offered. `body` is its `do`, followed by its triggers."""

    action: str
    at: Located
    mover: Local
    given: list[Local]
    choices: list[Chosen]
    requirements: list[tuple[str, Expr]]
    body: list["Statement"] = field(default_factory=list)


@dataclass(eq=False, slots=True)
class Asked:
    """`mover` is set for each move. `given` is worked out once, and `after` follows the moves."""

    at: Located
    mode: AskMode
    seats: Expr
    mover: Local
    given: list[Assign]
    tiers: list[list[Offered]]
    if_able: bool
    checks_endings: bool
    after: list["Statement"]
    nobody_moved: list["Statement"] = field(default_factory=list)


Statement = Assign | SetVariable | Effect | If | Loop | Block | Leave | Asked


@dataclass(eq=False)
class Ending:
    """`when` and `winners` take the mover. `winners` gives a list, or none for a draw.

    `body` runs once the ending applies, with the mover in `player`.
    """

    name: str
    span: Span
    when: Definition | None
    winners: Definition | None
    player: Local
    body: list[Statement]


@dataclass(eq=False)
class Rules:
    layout: Layout
    span: Span
    lay_out: list[Statement]
    script: list[Statement]
    scoring: dict[str, Definition]
    endings: list[Ending]
    invariants: dict[str, tuple[Span, Definition]]
    estimate: Definition | None
