"""A whole game, checked for one player count."""

from dataclasses import dataclass

from rulekit.language.checked.statements import Procedure, Statement
from rulekit.language.checked.values import Definition, Local
from rulekit.model.layout import Layout
from rulekit.model.source import Span


@dataclass(eq=False)
class Ending:
    """`when` and `winners` take the mover. `winners` gives a list, which for a draw is [none].

    `body` runs once the ending applies, with the mover in `player`.
    """

    name: str
    span: Span
    when: Definition | None
    winners: Definition | None
    player: Local
    body: list[Statement]


@dataclass(eq=False)
class Crossing:
    """A trigger for pieces that move. `holds` takes a player, a piece, its origin and its goal."""

    is_leaving: bool
    holds: Definition
    firing: int


@dataclass(eq=False)
class Rules:
    """`firings` are the triggers that wait in the queue, for each set of types of their values."""

    layout: Layout
    span: Span
    lay_out: list[Statement]
    script: list[Statement]
    scoring: dict[str, Definition]
    endings: list[Ending]
    invariants: dict[str, tuple[Span, Definition]]
    estimate: Definition | None
    teams: dict[str, Definition]
    firings: list[Procedure]
    crossings: list[Crossing]
    carried: tuple[str, ...]
    # What `supposing` and `afterwards` run.
    trials: list[Procedure]
    plans: tuple[str, ...]
