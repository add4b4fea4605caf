"""What a rule can refer to: the whole game's names, and those of the place where it stands."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, Protocol, TypeVar

from rulekit.language.box.inventory import Box
from rulekit.language.box.options import Option
from rulekit.language.box.sheet_leftovers import Unread
from rulekit.language.checked.rules import Crossing
from rulekit.language.checked.statements import (
    Label,
    Procedure,
    Statement,
)
from rulekit.language.checked.values import (
    Constant,
    Definition,
    Expr,
    Legality,
    Local,
    Located,
    read,
    unknown,
)
from rulekit.language.mistakes import give_up, refuse_name
from rulekit.language.syntax.parser import Parser, Syntax
from rulekit.model import limits
from rulekit.model.boards import Board
from rulekit.model.diagnostics import Report
from rulekit.model.functions import Signature
from rulekit.model.layout import Layout, Variable
from rulekit.model.source import CellSpan, Span
from rulekit.model.types import Type, Value
from rulekit.reader import Entry, Mapping, Node, Scalar
from rulekit.reader.yaml.emitter import yaml_text

Section = Literal["define", "steps", "actions"]
RESERVED = ("yes", "no", "none", "if", "not", "it", "players", "seats")
Notes = tuple[tuple[Span, str], ...]
T = TypeVar("T")
# What has been checked, by all that had a bearing on it. Each comes with how deep it nests.
Memo = dict[Value, tuple[T, int]]
Bound = dict[str, Local | Expr]
_HEADING = re.compile(r"\s*+([^\s(),]++)\s*+(?:\(([^()]*)\))?\s*")


@dataclass(frozen=True, eq=False)
class Routine:
    """A definition, a step or an action, as it was written."""

    section: str
    name: str
    parameters: tuple[str, ...]
    span: Span
    body: Node


class Recorder(Protocol):
    """Follows the checking, for an editor. Each expression is checked by way of `check`."""

    # Whether the game has a plugin that was not loaded, which any unknown call may belong to.
    trusts_calls: bool

    def check(self, scope: "Scope", node: Syntax, expected: Type | None) -> Expr: ...

    def note(self, scope: "Scope", word: Syntax, meaning: str, subject: Type | None) -> None: ...

    def named(self, word: Syntax, value: Local | Expr) -> None: ...

    def stood_in(self, stand_ins: dict[Local, Local]) -> None: ...


@dataclass(eq=False)
class Names:
    """All that a game declares, and what the checker has learnt about it so far."""

    game: Mapping
    layout: Layout
    parser: Parser
    report: Report
    functions: dict[str, Signature]
    options: dict[str, tuple[Option, Value]]
    most_players: int
    box: Box
    reading: int
    inherited: frozenset[str]
    check_expression: Callable[["Scope", Syntax, Type | None], Expr]
    check_block: Callable[["Scope", list[Syntax]], list[Statement]]
    # Kept from one pass to the next: types for `let`s that a later `set` gives other values, and
    # for definitions that use themselves.
    widened: dict[Located, Type]
    recorder: Recorder | None = None
    routines: dict[str, dict[str, Routine]] = field(default_factory=dict)
    name_sets: list[Type] = field(default_factory=list)
    definitions: Memo[Definition] = field(default_factory=dict)
    procedures: Memo[Procedure] = field(default_factory=dict)
    # Each with the values that have names in the action's `do`.
    legalities: Memo[tuple[Legality, Bound]] = field(default_factory=dict)
    # By a legality and the positions of the given values that a move has to spell out.
    typed_apart: dict[tuple[Legality, tuple[int, ...]], Legality] = field(default_factory=dict)
    tables: dict[Value, tuple[tuple[Value, ...], Type]] = field(default_factory=dict)
    used: set[tuple[str, str]] = field(default_factory=set)
    variables: dict[tuple[str, str], Variable] = field(default_factory=dict)
    # The keys of each variable with `each`, by the first of its row.
    keys: dict[Variable, Type] = field(default_factory=dict)
    attributes: dict[Value, dict[str, None]] = field(default_factory=dict)
    sites: dict[Board, dict[str, int]] = field(default_factory=dict)
    triggers_after: dict[str, list[Routine]] = field(default_factory=dict)
    # The spellings that rules may use for a name that was refused.
    excused: set[str] = field(default_factory=set)
    # The routines on the way here, each with the place that uses it.
    running: list[tuple[Routine, Located]] = field(default_factory=list)
    # Those that are being checked, by key: how many were on the way there, and their `player`.
    unfinished: dict[Value, tuple[int, Local | None]] = field(default_factory=dict)
    # Whether a definition has been used inside itself before its type is known.
    is_guessing: bool = False
    # The rules that pieces carry, by name: one for each text, and each piece's position among them.
    carried: dict[str, tuple[list[Routine], tuple[int | None, ...]]] = field(default_factory=dict)
    # The triggers that follow `turn begins`, `turn ends` or `do step` are in `triggers_after` too.
    firings: dict[Value, tuple[int, Procedure]] = field(default_factory=dict)
    crossings: list[Crossing] = field(default_factory=list)
    trials: list[Procedure] = field(default_factory=list)
    has_queue: bool = False
    watches_moves: bool = False
    depth: int = 0
    deepest: int = 0
    size: int = 0
    _sets_by_word: dict[str, list[Type]] = field(default_factory=dict)

    @property
    def mixed(self) -> dict[str, Span]:
        return self.box.mixed

    @property
    def sheets(self) -> Unread:
        return self.box.sheets

    def declare_variable(self, name: str, row: list[Variable]) -> None:
        """A team's is reached through its players."""
        self.layout.variables += row
        self.variables["player" if row[0].holder == "team" else row[0].holder, name] = row[0]
        self.attributes.clear()

    def declare_names(self, kind: Type) -> None:
        self.name_sets.append(kind)
        for word in kind.members:
            self._sets_by_word.setdefault(word, []).append(kind)

    def declare_keys(self, keys: Type) -> None:
        """Unless they are some of the names that the game has already."""
        known = self.sets_with(keys.members[0]) if keys.members else ()
        if keys.kind == "name" and not any({*keys.members} <= {*kind.members} for kind in known):
            self.declare_names(keys)

    def unless_hidden(self, word: str) -> str:
        """The name for one of the language's values: the word, unless the game has that too."""
        places = self.layout.zones.get(word) or self.layout.boards.get(word)
        sections = ("options", "variables", "define", "teams")
        is_taken = any(word in self.game.mapping(section).entries for section in sections)
        return f"hidden {word}" if is_taken or (places and not places.per_player) else word

    def sets_with(self, word: str) -> list[Type]:
        return self._sets_by_word.get(word, [])

    def why_names(self, attribute: str) -> Notes:
        """For an attribute that looks like a number, and is not."""
        if (span := self.mixed.get(attribute)) is None:
            return ()
        why = f"this is not a number, so {attribute} holds names"
        if isinstance(span, CellSpan):
            written = span.source.line(span.line)[span.column - 1 :][: span.length].strip('" ')
            if any(word.isdecimal() for word in self.layout.attributes[attribute].members):
                why += f". If {span.cell} means none, add: blank: [{yaml_text(written)}]"
            else:
                why += f". For numbers, write digits only in {span.cell} and the cells like it"
        return ((span, why),)

    def read_routines(self, section: Section) -> None:
        self.routines[section] = {}
        for entry in self.game.mapping(section):
            routine = self._routine(section, entry)
            self.routines[section][routine.name] = routine

    def _routine(self, section: Section, entry: Entry) -> Routine:
        found = _HEADING.fullmatch(entry.key.text)
        name = found[1] if found else entry.key.text.partition("(")[0].strip()
        written = (found[2] or "") if found else ""
        parameters = tuple(word.strip() for word in written.split(",")) if written.strip() else ()
        if self.check_name(entry.key, name):
            if not found or len(set(parameters)) < len(parameters):
                message = "write a name, and then any parameters in brackets, each only once"
                self.report.error("bad-name", entry.key.span, message, "For example: `held(p, k)`.")
            for parameter in parameters:
                self.check_name(entry.key, parameter)
        if len(parameters) > limits.ARGUMENTS:
            message = f"{name} has over {limits.ARGUMENTS} parameters"
            self.report.error("too-complex", entry.key.span, message)
        return Routine(section, name, parameters, entry.key.span, entry.value)

    def check_name(self, at: Scalar | Syntax, name: str) -> bool:
        if name in RESERVED:
            message = f'"{name}" already has a meaning in rules'
            self.report.error("reserved-name", at.span, message, "Choose another name.")
        elif not name.isidentifier():
            self.excused |= refuse_name(self.report, at.span, name)
        return name.isidentifier() and name not in RESERVED

    def count(self, at: Located, parts: int = 1, deeper: int = 0) -> None:
        """A rule is checked anew for other arguments, so a small file could grow without bound."""
        self.size += parts
        self.deepest = max(self.deepest, self.depth + deeper)
        if self.depth + deeper > limits.NESTING:
            message = f"rules nest over {limits.NESTING} deep here, counting those that lead here"
            give_up(self.report, "too-complex", at.span, message)
        if self.size > limits.EXPANDED_RULES:
            message = f"the rules have over {limits.EXPANDED_RULES:,} parts, counting each use"
            advice = "A step or an action counts again for each fixed value that it is given."
            give_up(self.report, "too-complex", at.span, message, advice)

    def error(self, code: str, at: Located, message: str, advice: str, notes: Notes = ()) -> None:
        """Also points at the use of the rule, if the mistake may lie there."""
        word = at.text.strip('"') if isinstance(at, Syntax) else ""
        if code in ("unknown-name", "unknown-attribute") and word:
            if self.sheets.report_doubts(word, at.span, self.report):
                return
            advice = f"{advice}\n{self.sheets.help_for_unknown(word)}".strip()
        elif code == "ambiguous-name":
            advice = f"{advice}\n{self.sheets.help_for_clash(word)}".strip()
        routine, use = self.running[-1] if self.running else (None, at)
        if routine and routine.section == "carried":
            # What a piece carries is reached by way of all of that name.
            use = next(u for r, u in self.running[::-1] if r.name in self.carried)
        if (
            routine
            and routine.section in ("define", "steps", "actions", "carried")
            and use is not routine
        ):
            of_values = code in ("wrong-type", "unknown-attribute") and routine.parameters
            if of_values or code in (
                "no-player",
                "misplaced-statement",
                "cannot-ask",
                "cannot-try",
            ):
                notes = (*notes, (use.span, f"{routine.name} is used here"))
        self.report.error(code, at.span, message, advice, notes)

    @contextmanager
    def entering(self, routine: Routine, at: Located) -> Iterator[None]:
        self.used.add((routine.section, routine.name))
        self.running.append((routine, at))
        # The block of a step or an action is a level already.
        levels = 0 if routine.section in ("steps", "actions") else 2
        self.depth += levels
        yield
        self.depth -= levels
        self.running.pop()

    def circle(self, start: int) -> tuple[str, ...]:
        """The way from one of the running routines back to itself."""
        way = [routine.name for routine, _ in self.running[start:]]
        return *way, way[0]

    def refuses_circle(self, routine: Routine, at: Located, advice: str) -> bool:
        """For a routine that may not lead back to itself. Reports it if it does."""
        way = [running for running, _ in self.running]
        if routine in way:
            circle = " → ".join(self.circle(way.index(routine)))
            message = f"{routine.name} leads back to itself: {circle}"
            self.report.error("cycle", at.span, message, advice, [(routine.span, "it starts here")])
        return routine in way

    def once(
        self, memo: Memo[T], key: Value, routine: Routine, at: Located, check: Callable[[], T]
    ) -> T:
        """Checks a routine the first time that it is used with this key.

        One that may lead back to itself first `begin`s, so that it is found while it is checked.
        """
        if key not in memo:
            with self.entering(routine, at):
                deepest, self.deepest = self.deepest, self.depth
                checked = check()
            self.unfinished.pop(key, None)
            memo[key] = checked, self.deepest - self.depth
            self.deepest = max(deepest, self.deepest)
        checked, height = memo[key]
        self.count(at, 0, height)
        return checked

    def begin(self, memo: Memo[T], key: Value, so_far: T, player: Local | None = None) -> None:
        memo[key] = so_far, 0
        self.unfinished[key] = len(self.running) - 1, player


@dataclass(frozen=True)
class Scope:
    """`it` is the element of the innermost filter. `stop` is what that statement leaves."""

    names: Names
    bound: Bound = field(default_factory=dict)
    it: Local | None = None
    stop: Label | None = None
    # Whether there is a turn to end.
    end_turn: bool = False
    checks_endings: bool = False
    # Why no `ask` may stand here, if none may.
    cannot_ask: str = ""
    in_test: bool = False
    is_ending: bool = False
    is_secret: bool = False
    # Whether what happens here queues triggers, and whether an `ask` runs the queue first.
    fires: bool = False
    drains: bool = False
    # Whether it is written in `turns` itself, where each statement runs the queue.
    in_turns: bool = False
    # Whether all that happens here is taken back, and what `afterwards` would try here.
    is_tried: bool = False
    afterwards: Callable[[], tuple[int, list[Local]]] | None = None
    in_choice: bool = False
    # Whether a list here may be a chain of tie-breaks, whose links are of different kinds.
    in_key: bool = False

    @property
    def layout(self) -> Layout:
        return self.names.layout

    def check(self, node: Syntax, expected: Type | None = None) -> Expr:
        """`expected` only guides what a bare word means. The caller checks the result's type."""
        return self.names.check_expression(self, node, expected)

    def block(self, nodes: list[Syntax]) -> list[Statement]:
        return self.names.check_block(self, nodes)

    def error(self, code: str, at: Located, message: str, advice: str = "") -> Expr:
        self.names.error(code, at, message, advice)
        return unknown(at)

    def note(self, word: Syntax, meaning: str, subject: Type | None = None) -> None:
        """Tells a recorder what the word is taken for. An attribute has a `subject`."""
        if self.names.recorder:
            self.names.recorder.note(self, word, meaning, subject)

    def binding(self, name: str, value: Local | Expr) -> "Scope":
        return replace(self, bound={**self.bound, name: value})

    def naming(self, word: Syntax, value: Local | Expr) -> "Scope":
        """Binds a name that the author gives, with `let` or `for`."""
        self.names.check_name(word, word.text)
        if len(self.bound) >= limits.NAMED_VALUES:
            message = f"over {limits.NAMED_VALUES} values have names here at once"
            give_up(self.names.report, "too-complex", word.span, message, "Split it into steps.")
        if self.names.recorder:
            self.names.recorder.named(word, value)
        return self.binding(word.text, value)

    def filtering(self, element: Local) -> "Scope":
        return replace(self, it=element)

    def lookup(self, name: str, at: Located) -> Expr | None:
        found = self.bound.get(name)
        if isinstance(found, Local):
            return read(found, at)
        return found and replace(found, at=at)

    @property
    def circumstances(self) -> Value:
        """All that a step or an action takes over from the place where it runs, but `player`."""
        ends = self.end_turn, self.checks_endings, self.is_ending
        return self.cannot_ask, *ends, self.is_secret, self.fires, self.drains, self.is_tried

    def inside(self, bound: Bound) -> "Scope":
        """The scope of a rule that is run from here, and sees only these values."""
        return replace(self, bound=bound, it=None, in_test=False, in_turns=False, afterwards=None)

    def detached(self) -> tuple["Scope", dict[Local, Local]]:
        """For a rule that is worked out elsewhere, and handed the values that it reads.

        Also gives the stand-in for each local. Those that get `used` are to be handed over.
        """
        outer = [value for value in (*self.bound.values(), self.it) if isinstance(value, Local)]
        own = {local: Local(local.type) for local in outer}
        if self.names.recorder:
            self.names.recorder.stood_in(own)
        bound = {n: own[v] if isinstance(v, Local) else v for n, v in self.bound.items()}
        return replace(self, bound=bound, it=self.it and own[self.it], afterwards=None), own

    def key_of(self, value: Local | Expr) -> Value:
        """All that the checking of a step or an action can tell about a value that it is given."""
        if not isinstance(value, Constant):
            return value.type
        # A track's cells may be numbered from 0, unlike an equal list that is written out.
        is_board = any(value.value is board.cells for board in self.layout.boards.values())
        return value.type, value.value, is_board
