"""What the compiler hands the engine: Python functions over a table, and what they mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rulekit.model.layout import Layout
from rulekit.model.source import Span
from rulekit.model.types import Type, Value

Code = Callable[..., Value]
# A function that is compiled when it is first wanted, since many a command never wants it.
Later = Callable[[], Code]
AskMode = Literal["one", "together", "race"]
# The number of an offer within its ask, followed by the values chosen.
Answer = tuple[Value, ...]
# Under this global name lies, for each generated function, the rule behind each of its lines.
LINE_ORIGINS = "line_origins"


@dataclass(frozen=True, eq=False)
class Choice:
    """One argument. Its functions take the table, the mover, the ask's values and earlier choices.

    `type` is that of one candidate. `sizes` gives the least and most members of a set.
    """

    name: str
    type: Type
    span: Span
    sizes: Code | None
    make_candidates: Later

    @cached_property
    def candidates(self) -> Code:
        return self.make_candidates()


@dataclass(frozen=True, eq=False)
class Offer:
    """An action as one ask offers it. Its functions take the table, the mover and the ask's values.

    `refusals[n]` also takes the first n choices, and gives the sentence that they break, if any.
    """

    action: str
    span: Span
    choices: tuple[Choice, ...]
    refusals: tuple[Code | None, ...]
    able: Code
    make_moves: Later
    make_draw: Later

    @cached_property
    def moves(self) -> Code:
        return self.make_moves()

    @cached_property
    def draw(self) -> Code:
        return self.make_draw()


@dataclass(eq=False)
class Ask:
    """A place where the game waits. Each tier of offers applies only if those before have no move.

    `frame` gives the types of the values that the script holds meanwhile, and `given` the types of
    those that it hands to the offers.
    """

    mode: AskMode
    span: Span
    if_able: bool
    given: tuple[Type, ...]
    offers: tuple[Offer, ...] = ()
    tiers: tuple[tuple[int, ...], ...] = ()
    frame: tuple[Type, ...] = ()


@dataclass(frozen=True, eq=False)
class Invariant:
    name: str
    span: Span
    holds: Code


@dataclass(eq=False)
class Program:
    """`lay_out` puts pieces at their start, and `run` goes on to the next ask or to the end.

    `run` begins with `prepare`: as much of the setup as needs neither chance nor a move.
    """

    layout: Layout
    span: Span
    lay_out: Code
    prepare: Code
    run: Code
    make_play_on: Later
    scoring: dict[str, Code]
    score: Code
    make_estimate: Later
    invariants: tuple[Invariant, ...]
    asks: tuple[Ask, ...]
    sources: list[str] = field(repr=False)
    uses_masks: bool
    # The table as `lay_out` and as `prepare` leave it, which is the same for every game.
    opening: Value = field(default=None, repr=False)
    prepared: Value = field(default=None, repr=False)

    @cached_property
    def estimate(self) -> Code:
        return self.make_estimate()

    @cached_property
    def play_on(self) -> Code:
        """`run` for a prepared table that nobody observes, answering asks at random for a while."""
        return self.make_play_on()
