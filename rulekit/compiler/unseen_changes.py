"""Finds where a secret variable may change without everyone knowing that it did.

A value that was shown must go stale whenever it may have changed. Were it to go stale only when it
does change, that would tell of the change.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulekit.compiler.linking import reached
from rulekit.compiler.picking import is_by_position, is_public
from rulekit.compiler.queue import Queue
from rulekit.language.checked import statements as s
from rulekit.language.checked import values as v
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import Procedure, Statement, all_statements
from rulekit.language.checked.values import Expr, Local
from rulekit.model.layout import Variable
from rulekit.runtime.box import UnseenChanges

_Change = s.SetVariable | s.ShowVariable


class _Way(NamedTuple):
    """The secret action that some statements are in, and whether a secret decides if they run."""

    action: s.Offered | None = None
    is_covert: bool = False


def unseen_changes(rules: Rules, queue: Queue) -> UnseenChanges:
    if all(variable.seen_by == "everyone" for variable in rules.layout.variables):
        return UnseenChanges()
    finder, shown = _Finder(rules, queue), set[Variable]()
    anywhere: set[Variable] = set()
    by_action: dict[str, set[tuple[Variable, bool]]] = defaultdict(set)
    later: list[Statement] = [part for firing in rules.firings for part in firing.parts]
    later += [statement for ending in rules.endings for statement in ending.body]
    for part in (*([statement] for statement in rules.script), later):
        for found in reached(part, queue):
            if isinstance(found, s.ShowVariable) and found.manner != "hide":
                shown.update(finder.row(found.variable))
        for change, way in finder.changes(part):
            row = finder.row(change.variable)
            if way.action:
                is_own = change.variable.holder == "player" and _is_mover(change.holder, way.action)
                by_action[way.action.legality.name] |= {(variable, is_own) for variable in row}
            elif way.is_covert or not finder.is_open(change.holder):
                # What is changed before it can be shown, as in the setup, outdates nothing.
                anywhere |= shown.intersection(row)
    return UnseenChanges(frozenset(anywhere), {n: frozenset(c) for n, c in by_action.items()})


def _bare(holder: Expr | None) -> Expr | None:
    while isinstance(holder, v.Needed | v.Slot):
        holder = holder.operand if isinstance(holder, v.Needed) else holder.holder
    return holder


def _is_mover(holder: Expr | None, action: s.Offered) -> bool:
    holder = _bare(holder)
    movers = action.procedure.parameters[:1] if action.procedure else []
    return isinstance(holder, v.Read) and holder.local in movers


class _Finder:
    def __init__(self, rules: Rules, queue: Queue) -> None:
        self._layout, self._queue = rules.layout, queue
        # The choices of public moves, and the elements of loops over whole places.
        self._open: set[Local] = set()

    def row(self, variable: Variable) -> list[Variable]:
        """One with `each` stands for all of its kind."""
        name = variable.name.partition("[")[0]
        return [other for other in self._layout.variables if other.name.partition("[")[0] == name]

    def is_open(self, value: Expr | None) -> bool:
        match value:
            case None:
                return True
            case v.Needed() | v.Slot() | v.Lone() | v.Compact():
                return all(map(self.is_open, value.parts))
            case v.Read() if value.local in self._open:
                return True
            case v.Order(left=v.FixedAttribute(name=name, subject=subject)) if (
                subject.type.kind == "piece" and name not in self._layout.attributes
            ):
                # This picks the step that a piece carries, which all must be able to see.
                return True
        return is_public(value) or is_by_position(value)

    def changes(self, statements: Sequence[Statement]) -> Iterator[tuple[_Change, _Way]]:
        met: set[tuple[Procedure, _Way]] = set()
        pending = [(statements, _Way())]
        while pending:
            body, way = pending.pop()
            for at, statement in enumerate(body):
                if isinstance(statement, _Change) and _changes_secret(statement):
                    yield statement, way
                pending += self._inside(statement, way)
                for call in self._calls(statement, way):
                    if call not in met:
                        met.add(call)
                        pending.append((call[0].parts, call[1]))
                if self._may_leave_unseen(statement):
                    way = self._past_a_secret(way, body[at + 1 :])

    def _inside(self, statement: Statement, way: _Way) -> list[tuple[Sequence[Statement], _Way]]:
        if isinstance(statement, s.If):
            bodies = [*(body for _, body in statement.branches), statement.otherwise]
            if all(self.is_open(test) for test, _ in statement.branches):
                return [(body, way) for body in bodies]
            return [(body, self._past_a_secret(way, body)) for body in bodies]
        if isinstance(statement, s.Loop) and statement.element:
            if not self.is_open(statement.source):
                return [(statement.body, self._past_a_secret(way, statement.body))]
            self._open.add(statement.element)
        return [(statement.inner, way)]

    def _calls(self, statement: Statement, way: _Way) -> Iterator[tuple[Procedure, _Way]]:
        if isinstance(statement, s.Run):
            yield statement.procedure, way
        elif isinstance(statement, s.Asked):
            for offered in (offered for tier in statement.tiers for offered in tier):
                is_secret = offered.legality.seen_by != "everyone"
                if offered.into:
                    self._open.add(offered.into)
                if offered.procedure:
                    self._open.update(() if is_secret else offered.procedure.parameters)
                    yield offered.procedure, _Way(offered if is_secret else None)

    def _may_leave_unseen(self, statement: Statement) -> bool:
        """Whether a secret may decide here that the statements after this one do not run."""
        return (
            isinstance(statement, s.If)
            and any(isinstance(one, s.Leave | s.EndTurn) for one in all_statements(statement.inner))
            and not all(self.is_open(test) for test, _ in statement.branches)
        )

    def _past_a_secret(self, way: _Way, body: Sequence[Statement]) -> _Way:
        """An ask shows everyone which way the rules have gone."""
        asks = any(isinstance(found, s.Asked) for found in reached(body, self._queue))
        return way._replace(is_covert=way.is_covert or not asks)


def _changes_secret(change: _Change) -> bool:
    is_change = isinstance(change, s.SetVariable) or change.manner == "hide"
    return is_change and change.variable.seen_by != "everyone"
