"""What the compiler hands the runtime: generated functions, and fixed data on what they mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import Any, NamedTuple

from rulekit.model.layout import AskMode, Layout
from rulekit.model.source import Span
from rulekit.model.types import Type
from rulekit.native.dialect import Fixed
from rulekit.runtime.box import Box
from rulekit.runtime.words import AS_THEY_ARE, Word, shape_of

Code = Callable[..., Any]
# Under this global name lies, for each generated function, the rule behind each of its lines.
LINE_ORIGINS = "line_origins"
_NARROW = 16


class Phrase(NamedTuple):
    """A `says` or a prompt. Among its `parts`, a number picks a value: the mover, a choice that has
    been made, or one of those that `work_out` gives. `kinds` are the types of all these.

    It is only for those who see the pieces of the values `in_sight`. `work_out` takes what a
    choice's functions do.
    """

    parts: tuple[str | int, ...]
    kinds: tuple[Type, ...]
    in_sight: tuple[int, ...]
    work_out: Code | None


class Openness(NamedTuple):
    """How many of an action's first choices, and first requirements, a spectator can work out."""

    choices: int = 0
    requirements: int = 0


@dataclass(eq=False)
class Choice(Fixed):
    """One argument of an action, and through `following` those after it.

    Its functions take the table, the mover, the values that the action is given and the choices
    so far, both as flat words. `refusal` also wants this choice, and gives the number of the first
    requirement that is broken, or 0. `allowed` takes a list, and yields what `refusal` would let
    pass. `singled` gives the pieces that the move has named already. `type` is a candidate's.
    """

    name: str
    type: Type
    span: Span
    candidates: Code
    sizes: Code | None
    singled: Code | None
    refusal: Code | None
    allowed: Code | None
    # Whether each element of its list is a choice of its own.
    is_plain: bool
    has_twins: bool
    # The most candidates that it can have, if that is known.
    widest: int | None
    following: "Choice | None"
    # For a choice among listed sets, those. `candidates` then gives all their members.
    sets: Code | None = None
    prompt: Phrase | None = None
    # Takes what `candidates` does, and is quick to say how many those are at most.
    ceiling: Code | None = None


@dataclass(eq=False)
class Action(Fixed):
    """What makes an action legal. `refusal` tests the requirements that read no choice."""

    name: str
    span: Span
    given: tuple[Type, ...]
    sentences: tuple[str, ...]
    refusal: Code | None
    first: Choice | None
    seen_by: str = "everyone"
    # For a card's own choice. It takes what `refusal` does, and gives values with their types.
    prompt: Code | None = None
    # For each plan that names it, a function like `refusal` of a whole move: how much it is wanted.
    wants: tuple[Code | None, ...] = ()
    says: Phrase | None = None
    # It takes whether the pieces that are chosen are in everyone's sight.
    openness: Callable[[bool], Openness] = lambda _: Openness()

    @cached_property
    def choices(self) -> tuple[Choice, ...]:
        found, choice = [], self.first
        while choice:
            found.append(choice)
            choice = choice.following
        return tuple(found)

    @cached_property
    def is_narrow(self) -> bool:
        """Whether it has several single choices, all but the first among few candidates."""
        ways = prod(choice.widest or _NARROW + 1 for choice in self.choices[1:])
        return len(self.choices) > 1 and ways <= _NARROW and not any(c.sizes for c in self.choices)

    @cached_property
    def kinds(self) -> tuple[Type, ...]:
        return tuple(Type("list", of=c.type) if c.sizes else c.type for c in self.choices)

    @cached_property
    def is_as_words(self) -> bool:
        """Whether each choice is one word that needs no decoding."""
        return all(kind.kind in AS_THEY_ARE for kind in self.kinds)

    @cached_property
    def shapes(self) -> list[int]:
        return list(map(shape_of, self.kinds))

    @cached_property
    def given_shapes(self) -> list[int]:
        return list(map(shape_of, self.given))


@dataclass(eq=False)
class Offer(Fixed):
    """An action in one ask. An answer is its `number`, followed by the choices.

    Among the ask's given words, those of an action that takes any are list number `segment`.
    """

    number: int
    action: Action
    segment: int | None

    @cached_property
    def alone(self) -> tuple["Offer", ...]:
        return (self,)

    @cached_property
    def last(self) -> Choice | None:
        return self.action.choices[-1] if self.action.first else None


@dataclass(eq=False)
class Ask(Fixed):
    """A place where the game waits. A tier of offers applies if those before it have no move."""

    number: int
    mode: AskMode
    span: Span
    if_able: bool
    tiers: tuple[tuple[Offer, ...], ...]

    @cached_property
    def offers(self) -> tuple[Offer, ...]:
        return tuple(offer for tier in self.tiers for offer in tier)


@dataclass(eq=False)
class Ending(Fixed):
    """Its functions take the table and the mover. `winners` gives [None] for a draw."""

    number: int
    name: str
    when: Code | None
    close: Code | None
    winners: Code | None
    needs_player: bool


@dataclass(eq=False)
class Invariant(Fixed):
    number: int
    name: str
    span: Span
    holds: Code


@dataclass(eq=False)
class Team(Fixed):
    """`members` takes the table. A team whose rule may read a secret `is_secret`."""

    name: str
    members: Code
    is_secret: bool


@dataclass(eq=False)
class Program(Fixed):
    """`lay_out` puts the pieces at their start. `prepare` does as much of the setup as needs
    neither chance nor a move, and `run` goes on from there to the next ask or to the end.

    `frames` has the shapes of the values that a procedure keeps, for each point where it waits.
    """

    box: Box
    span: Span
    lay_out: Code
    prepare: Code
    run: Code
    scoring: dict[str, Code]
    score: Code
    estimate: Code
    endings: tuple[Ending, ...]
    invariants: tuple[Invariant, ...]
    asks: tuple[Ask, ...]
    frames: list[list[int]]
    sources: list[str] = field(repr=False)
    teams: tuple[Team, ...] = ()
    plans: tuple[str, ...] = ()
    # The names of the steps and rules that pieces carry.
    carried: tuple[str, ...] = ()
    # The variables as the game begins, for `reset`. They are empty in a game that has none.
    first_words: list[Word] = field(default_factory=list)
    first_lists: list[list[Word]] = field(default_factory=list)
    # For each kind of entry in the table's `queue`, the shapes of its values.
    queue_shapes: list[list[int]] = field(default_factory=list)

    @property
    def layout(self) -> Layout:
        return self.box.layout

    @cached_property
    def rows(self) -> tuple[Code, ...]:
        return tuple(self.scoring.values())

    @cached_property
    def is_sealed(self) -> list[bool]:
        return [ask.mode == "together" for ask in self.asks]

    @cached_property
    def is_race(self) -> list[bool]:
        return [ask.mode == "race" for ask in self.asks]

    @cached_property
    def answer_shapes(self) -> list[list[list[int]]]:
        return [[offer.action.shapes for offer in ask.offers] for ask in self.asks]

    @cached_property
    def given_shapes(self) -> list[list[list[int]]]:
        """For each ask, the shapes in each segment of its given words."""
        return [[o.action.given_shapes for o in ask.offers if o.action.given] for ask in self.asks]

    @cached_property
    def action_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(o.action.name for ask in self.asks for o in ask.offers))

    @cached_property
    def action_numbers(self) -> list[list[int]]:
        """For each ask and offer, the position of its action in `action_names`."""
        numbers = {name: number for number, name in enumerate(self.action_names)}
        return [[numbers[offer.action.name] for offer in ask.offers] for ask in self.asks]
