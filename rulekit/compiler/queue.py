"""Writes the two procedures of the trigger queue: one fills it after a move, and one runs it."""

from typing import NamedTuple

from rulekit.compiler.nodes import Line, Template
from rulekit.compiler.packing import push, unpacked
from rulekit.language.checked.rules import Rules
from rulekit.language.checked.statements import (
    Assign,
    Block,
    Enqueue,
    If,
    Label,
    Leave,
    Loop,
    Procedure,
    Run,
    Statement,
)
from rulekit.language.checked.values import Define, Expr, Local, read
from rulekit.model.types import FLAG, NUMBER, PIECE, PLACE, PLAYER, list_of


class Queue(NamedTuple):
    fill: Procedure
    drain: Procedure


def queue_for(rules: Rules) -> Queue:
    return Queue(_fill(rules), _drain(rules))


def enqueue(entry: Enqueue) -> list[Statement]:
    lines = [
        Line(entry.at, push("t.queue", "{}", value.type), (value,)) for value in entry.arguments
    ]
    return [Line(entry.at, f"t.queue.append({entry.firing})"), *lines]


def _fill(rules: Rules) -> Procedure:
    player, moved = Local(PLAYER.or_none()), Local(list_of(list_of(NUMBER)))
    body: list[Statement] = [Assign(moved, Template(moved.type, rules, "take_crossings(t)"))]
    for is_leaving in (True, False):
        one = Local(moved.type.element)
        values: tuple[Expr, ...] = (
            read(player, rules),
            *(
                Template(kind, rules, f"{{}}[{at}]", (read(one, rules),))
                for at, kind in enumerate((PIECE, PLACE, PLACE))
            ),
        )
        tests: list[Statement] = [
            If([(Define(FLAG, rules, found.holds, values), [Enqueue(rules, found.firing, values)])])
            for found in rules.crossings
            if found.is_leaving == is_leaving
        ]
        body += [Loop(rules, Label(), tests, one, read(moved, rules))] if tests else []
    return Procedure(rules, [player], [Block(Label(), body)])


def _drain(rules: Rules) -> Procedure:
    label, branches = Label(), list[tuple[Expr, list[Statement]]]()
    for number, firing in enumerate(rules.firings):
        at, kinds = firing.at, [local.type for local in firing.parameters]
        texts = unpacked("t.answer", kinds, 1)
        values = tuple(Template(kind, at, text) for kind, text in zip(kinds, texts, strict=True))
        running = [Line(at, "count_firing(t)"), Run(at, firing, values, defers_end=True)]
        branches.append((Template(FLAG, at, f"t.answer[0] == {number}"), running))
    is_empty = If([(Template(FLAG, rules, "(not next_firing(t))"), [Leave(label)])])
    return Procedure(rules, [], [Block(Label(), [Loop(rules, label, [is_empty, If(branches)])])])
