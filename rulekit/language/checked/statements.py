"""The nodes that do something."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulekit.language.checked.values import Call, Expr, Legality, Local, Located
from rulekit.language.syntax.parser import Syntax
from rulekit.model.layout import AskMode, Variable
from rulekit.runtime import primitives


@dataclass(eq=False)
class Statement:
    @property
    def inner(self) -> "list[Statement]":
        """The statements directly inside it. Those of a procedure are not."""
        return []


def all_statements(statements: list[Statement]) -> Iterator[Statement]:
    pending = statements[:]
    while pending:
        statement = pending.pop()
        yield statement
        pending += statement.inner


@dataclass(eq=False, slots=True)
class Label:
    """Names a block or a loop, so that a `Leave` can get out of it."""


@dataclass(eq=False)
class Assign(Statement):
    local: Local
    value: Expr


@dataclass(eq=False)
class SetVariable(Statement):
    at: Located
    variable: Variable
    holder: Expr | None
    value: Expr


@dataclass(eq=False)
class Change(Statement):
    """Calls one of the runtime's primitives with the table and these arguments.

    A tried step first calls `keeping` with the first of them, so that it can take the change back.
    """

    at: Located
    primitive: Callable[..., None]
    arguments: tuple[Expr, ...]
    keeping: Callable[..., None] | None = None

    @property
    def uses_chance(self) -> bool:
        return self.primitive in (primitives.shuffle, primitives.roll)


@dataclass(eq=False)
class Move(Statement):
    """Moves a piece or a list of them to a place, or with a `count` deals to a list of places."""

    at: Located
    pieces: Expr
    target: Expr
    count: Expr | None = None


@dataclass(eq=False)
class Say(Statement):
    """Without an audience, it is said to all. At a pause, screens hold the table as it lies."""

    at: Located
    audience: Expr | None
    parts: tuple[Expr, ...]
    pauses: bool = False


@dataclass(eq=False)
class Hint(Statement):
    """Tells an audience the `key` of each piece, which is written as `written`."""

    at: Located
    pieces: Expr
    element: Local
    key: Expr
    written: Syntax
    audience: Expr


@dataclass(eq=False)
class ShowVariable(Statement):
    """Only `show` has an audience."""

    at: Located
    manner: str
    variable: Variable
    holder: Expr | None
    audience: Expr | None


@dataclass(eq=False)
class TryMove(Statement):
    """A test makes a move, or makes sure that it cannot."""

    at: Located
    manner: Literal["play", "refuse"]
    player: Expr
    parts: tuple[Expr, ...]


@dataclass(eq=False)
class Expect(Statement):
    condition: Expr


@dataclass(eq=False)
class PluginEffect(Statement):
    call: Call


@dataclass(eq=False)
class EndGame(Statement):
    at: Located


@dataclass(eq=False)
class EndTurn(Statement):
    """Leaves the innermost turn of its own procedure, or else the part of it that it stands in."""

    at: Located


@dataclass(eq=False)
class If(Statement):
    branches: list[tuple[Expr, list[Statement]]]
    otherwise: list[Statement] = field(default_factory=list)

    @property
    def inner(self) -> list[Statement]:
        return [statement for _, body in self.branches for statement in body] + self.otherwise


@dataclass(eq=False)
class Block(Statement):
    label: Label
    body: list[Statement]

    @property
    def inner(self) -> list[Statement]:
        return self.body


@dataclass(eq=False)
class Loop(Statement):
    """Runs for each element of `source`, or until it is left if there is none."""

    at: Located
    label: Label
    body: list[Statement]
    element: Local | None = None
    source: Expr | None = None

    @property
    def inner(self) -> list[Statement]:
        return self.body


@dataclass(eq=False)
class Leave(Statement):
    label: Label


@dataclass(eq=False)
class Procedure:
    """A step, or an action's `do` followed by its triggers, for one set of argument types.

    If a part ends the turn, the later parts still run, and then the caller's turn ends.
    """

    at: Located
    parameters: list[Local]
    parts: list[Block]
    name: str = ""
    # Whether it notes what it changes, so that all of that can be taken back.
    is_tried: bool = False


@dataclass(eq=False)
class Run(Statement):
    """If the procedure ends the turn, the caller stops too, unless it `defers_end`."""

    at: Located
    procedure: Procedure
    arguments: tuple[Expr, ...]
    defers_end: bool = False


@dataclass(eq=False)
class Enqueue(Statement):
    """Puts a trigger at the end of the queue. `firing` is its number among the rules' `firings`."""

    at: Located
    firing: int
    arguments: tuple[Expr, ...]


@dataclass(eq=False)
class Watched(Statement):
    """Queues the triggers for the pieces that a statement moves."""

    at: Located
    statement: Statement
    player: Expr

    @property
    def inner(self) -> list[Statement]:
        return [self.statement]


@dataclass(eq=False)
class Drain(Statement):
    """Runs the queue until it is empty."""

    at: Located
    in_turn: bool


@dataclass(eq=False)
class Offered:
    """An action in one ask.

    Its procedure takes the mover, the given values, and as many of the last choices as it has
    parameters left. The choices before those only tell one offer from another. A card's own choice
    has no procedure, and its value goes `into` a local.
    """

    legality: Legality
    arguments: tuple[Expr, ...]
    procedure: Procedure | None
    into: Local | None = None


@dataclass(eq=False)
class Asked(Statement):
    """`seats` is one player or a list. If nobody moves, the loop `else_leave` is left."""

    at: Located
    mode: AskMode
    seats: Expr
    tiers: list[list[Offered]]
    if_able: bool
    checks_endings: bool
    else_leave: Label | None = None
    # What follows sealed moves once all are carried out.
    drain: Drain | None = None

    @property
    def inner(self) -> list[Statement]:
        return [self.drain] if self.drain else []


@dataclass(eq=False)
class TakeTurns(Statement):
    """`until` and `body` may read `player`. A `Leave` of `label` ends the turns.

    `closing` follows each turn, however that has ended.
    """

    at: Located
    label: Label
    player: Local
    first: Expr
    until: Expr | None
    body: list[Statement]
    checks_endings: bool
    closing: list[Statement]

    @property
    def inner(self) -> list[Statement]:
        return self.body + self.closing
