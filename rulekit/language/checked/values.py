"""The nodes that give a value. Constants are the engine's values: strings and tuples."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from typing import Literal, Protocol, Self

from rulekit.model.functions import Signature
from rulekit.model.layout import Variable
from rulekit.model.source import Span
from rulekit.model.types import UNKNOWN, Type, Value


class Located(Protocol):
    @property
    def span(self) -> Span: ...


@dataclass(eq=False, slots=True)
class Local:
    """A value with a name. `origin` is the expression that it is, or that it is an element of.

    For a parameter of a procedure, `passed` has the argument of each call.
    """

    type: Type
    origin: "Expr | None" = None
    declared: Located | None = None
    reassigned: bool = False
    used: bool = False
    passed: "list[Expr]" = field(default_factory=list)


@cache
def _part_names(kind: Value) -> tuple[str, ...]:
    return tuple(f.name for f in fields(kind) if f.type in (Expr, Expr | None, tuple[Expr, ...]))


@dataclass(eq=False)
class Expr:
    type: Type
    at: Located

    @property
    def failed(self) -> bool:
        return self.type.kind == "unknown"

    @property
    def binds(self) -> tuple[Local, ...]:
        """The locals to which it gives values itself."""
        return ()

    @property
    def _part_names(self) -> tuple[str, ...]:
        kind: Value = self.__class__
        return _part_names(kind)

    @cached_property
    def parts(self) -> "tuple[Expr, ...]":
        found: list[Expr] = []
        for name in self._part_names:
            part = getattr(self, name)
            found += part if isinstance(part, tuple) else [part] if part else []
        return tuple(found)

    def with_parts(self, change: "Callable[[Expr], Expr]") -> Self:
        """It stays the same object if no part changes."""
        changed: dict[str, Value] = {}
        for name in self._part_names:
            old = getattr(self, name)
            new = tuple(map(change, old)) if isinstance(old, tuple) else old and change(old)
            if new != old:
                changed[name] = new
        return replace(self, **changed) if changed else self

    def walk(self) -> "Iterator[Expr]":
        pending = [self]
        while pending:
            expr = pending.pop()
            yield expr
            pending += expr.parts


@dataclass(eq=False)
class Constant(Expr):
    value: Value


@dataclass(eq=False)
class Failed(Expr):
    """Stands for a reported mistake whose type is known."""


@dataclass(eq=False)
class Read(Expr):
    local: Local


@dataclass(eq=False)
class Players(Expr):
    """Those who are still in."""


@dataclass(eq=False)
class OnTurn(Expr):
    """The player whose turn it is."""


@dataclass(eq=False)
class Outcome(Expr):
    """A word about the game's end, in a test."""

    word: str


@dataclass(eq=False)
class VariableOf(Expr):
    variable: Variable
    holder: Expr | None = None


@dataclass(eq=False)
class Slot(Expr):
    """A holder for the first variable of a row with `each` that leads to the one at `position`."""

    position: Expr
    holder: Expr | None
    stride: int


@dataclass(eq=False)
class FirstValue(Expr):
    """What a variable held when the game began."""

    variable: Variable
    holder: Expr | None


@dataclass(eq=False)
class FixedAttribute(Expr):
    """`column` has its value for each piece, place or player."""

    subject: Expr
    name: str
    column: tuple[Value, ...]


Property = Literal["contents", "empty", "place", "value", "label", "piece_owner", "place_owner"]


@dataclass(eq=False)
class Lookup(Expr):
    """Something about a piece or a place that may change."""

    subject: Expr
    what: Property


@dataclass(eq=False)
class PiecesIn(Expr):
    places: Expr


@dataclass(eq=False)
class Iteration(Expr):
    """Works out `body` for each `element` of `source`."""

    source: Expr
    element: Local
    body: Expr

    @property
    def binds(self) -> tuple[Local, ...]:
        return (self.element,)


@dataclass(eq=False)
class Where(Iteration):
    """The elements for which the body holds."""


@dataclass(eq=False)
class Each(Iteration):
    """The body's value for each element."""


@dataclass(eq=False)
class Keyed(Iteration):
    """`function(source by body)`."""

    function: Signature


@dataclass(eq=False)
class Reach(Iteration):
    """The source and all that can be reached from it. The body gives an element's next ones."""


@dataclass(eq=False)
class Compact(Expr):
    """A list without its nones."""

    source: Expr


@dataclass(eq=False)
class Flatten(Expr):
    source: Expr


@dataclass(eq=False)
class Lone(Expr):
    """A list of one value, or an empty one for none."""

    operand: Expr


@dataclass(eq=False)
class ListOf(Expr):
    items: tuple[Expr, ...]


@dataclass(eq=False)
class Binary(Expr):
    left: Expr
    right: Expr


@dataclass(eq=False)
class Join(Binary):
    """One list followed by another."""


@dataclass(eq=False)
class Without(Binary):
    """The left list, less all that the right one has."""


@dataclass(eq=False)
class Range(Binary):
    """Both ends are included."""


@dataclass(eq=False)
class In(Binary):
    """Whether the left value is in the right list."""


@dataclass(eq=False)
class Otherwise(Binary):
    """The left value, unless it is none or empty."""


@dataclass(eq=False)
class Equal(Binary):
    """Holds if the two are equal and it `wants` that, or if they differ and it does not."""

    wants: bool


@dataclass(eq=False)
class Order(Binary):
    """`compared` is the type that holds both sides."""

    sign: str
    compared: Type


@dataclass(eq=False)
class Arithmetic(Binary):
    """A negative is 0 minus the number."""

    sign: str


@dataclass(eq=False)
class Index(Expr):
    """The list's elements are counted from `first`."""

    source: Expr
    index: Expr
    first: int


@dataclass(eq=False)
class Total(Expr):
    terms: tuple[Expr, ...]


@dataclass(eq=False)
class Logic(Expr):
    word: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(eq=False)
class Not(Expr):
    operand: Expr


@dataclass(eq=False)
class Present(Expr):
    """Whether a value is not none."""

    operand: Expr


@dataclass(eq=False)
class Needed(Expr):
    """A value for which none is a rule error."""

    operand: Expr


@dataclass(eq=False)
class Rank(Expr):
    """A name as a number that sorts as it does."""

    operand: Expr


@dataclass(eq=False)
class Conditional(Expr):
    test: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False)
class Let(Expr):
    locals: tuple[Local, ...]
    values: tuple[Expr, ...]
    body: Expr

    @property
    def binds(self) -> tuple[Local, ...]:
        return self.locals


@dataclass(eq=False)
class Call(Expr):
    function: Signature
    arguments: tuple[Expr, ...]


@dataclass(eq=False)
class Definition:
    """A `define` for one set of argument types, or any other rule that gives a value."""

    parameters: tuple[Local, ...]
    body: Expr
    recurses: bool = False


@dataclass(eq=False)
class Define(Expr):
    definition: Definition
    arguments: tuple[Expr, ...]


@dataclass(eq=False)
class Recursion(Expr):
    """Uses a definition from inside itself, by way of the rules in `circle`."""

    definition: Definition
    arguments: tuple[Expr, ...]
    circle: tuple[str, ...]


@dataclass(eq=False)
class Supposing(Expr):
    """Gives `outcome` for its `values`, as it would be after a procedure had run.

    `trial` is that procedure's number among the rules' `trials`. `circle` is shown if trials
    nest too deep.
    """

    trial: int
    arguments: tuple[Expr, ...]
    outcome: Definition
    values: tuple[Expr, ...]
    circle: tuple[str, ...]


@dataclass(eq=False)
class Fingerprint(Expr):
    items: tuple[Expr, ...]


@dataclass(eq=False)
class Noted(Expr):
    """A rule that `piece` carries is being run, which `validate` wants to know. It gives `body`."""

    piece: Expr
    rule: int
    body: Expr


@dataclass(eq=False)
class Wording:
    """A `says` or a prompt. It is only for those who have the pieces of these locals `in_sight`."""

    at: Located
    parts: tuple[Expr, ...]
    in_sight: tuple[Local, ...] = ()


@dataclass(eq=False)
class Chosen:
    name: str
    at: Located
    local: Local
    candidates: Expr
    sizes: tuple[Expr, Expr] | None
    # Whether each candidate is a whole set.
    is_listed: bool = False
    prompt: Wording | None = None


@dataclass(eq=False)
class Legality:
    """What makes an action legal, for one set of types of the values that it is given."""

    name: str
    at: Located
    mover: Local
    given: list[Local]
    choices: list[Chosen]
    requirements: list[tuple[str, Expr]]
    seen_by: str = "everyone"
    prompt: tuple[Expr, ...] = ()
    # For each of the game's plans, how much it wants a move, if it names this action.
    wants: tuple[Expr | None, ...] = ()
    says: Wording | None = None


@dataclass(eq=False)
class Can(Expr):
    legality: Legality
    player: Expr
    arguments: tuple[Expr, ...]


def constant(value: Value, kind: Type, at: Located) -> Constant:
    return Constant(kind, at, value)


def unknown(at: Located) -> Constant:
    return Constant(UNKNOWN, at, None)


def read(local: Local, at: Located) -> Read:
    local.used = True
    return Read(local.type, at, local)
