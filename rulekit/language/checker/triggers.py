"""Checks triggers: what each follows, and where the queue of those that wait is filled and run."""

import re
from dataclasses import replace

from rulekit.language.box.inventory import spec_of
from rulekit.language.checked.rules import Crossing
from rulekit.language.checked.statements import (
    Block,
    Change,
    Drain,
    Enqueue,
    If,
    Label,
    Move,
    PluginEffect,
    Procedure,
    Statement,
    Watched,
)
from rulekit.language.checked.values import (
    Definition,
    Expr,
    FixedAttribute,
    In,
    Local,
    Located,
    Logic,
    Not,
    constant,
    read,
    unknown,
)
from rulekit.language.checker.coercion import check_condition, check_list_of
from rulekit.language.checker.definitions import check_value
from rulekit.language.checker.scope import Bound, Names, Routine, Scope
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.model.types import Type
from rulekit.model.wording import choices_help, did_you_mean
from rulekit.reader import Node, Scalar
from rulekit.runtime import primitives

_CROSSING = re.compile(r"(\w+)\s+(enters|leaves)\s+(?=\S)")
_OF_TURNS = ("turn begins", "turn ends")
_FORMS = "`card enters zone`, `card leaves zone`, `turn begins`, `turn ends` or `do step`"
# Outside a turn it may be nobody.
_PLAYER = types.PLAYER.or_none()


def _causes(trigger: Routine) -> dict[str, Scalar]:
    items = spec_of(trigger.body).items("after")
    return {" ".join(item.text.split()): item for item in items if isinstance(item, Scalar)}


def attach_triggers(names: Names) -> None:
    actions, steps = names.routines["actions"], names.routines["steps"]
    for trigger in names.routines["triggers"].values():
        names.parser.statements(spec_of(trigger.body).get("do"))
        for cause, item in _causes(trigger).items():
            names.triggers_after.setdefault(cause, []).append(trigger)
            names.has_queue |= cause not in actions
            step = cause.removeprefix("do ")
            if _CROSSING.match(cause):
                names.watches_moves = True
            elif step != cause and step not in steps:
                advice = choices_help("step", step, steps)
                if "(" in step:
                    advice = "Write only its name. The trigger sees its values by their names."
                names.error("unknown-step", item, f'there is no step called "{step}"', advice)
            elif step == cause and cause not in (*actions, *_OF_TURNS):
                advice = choices_help("action", cause, actions)
                if cause in steps:
                    advice = f"That is a step. Write `do {cause}`."
                elif " " in cause:
                    advice = (
                        f"A trigger follows an action, {_FORMS}. {did_you_mean(cause, _OF_TURNS)}"
                    )
                message = f'there is no action called "{cause}"'
                names.error("unknown-action", item, message, advice.strip())


def check_part(scope: Scope, rule: Node | None) -> Block:
    label = Label()
    return Block(label, replace(scope, stop=label).block(scope.names.parser.statements(rule)))


def check_trigger(scope: Scope, trigger: Routine, at: Located) -> Block:
    spec, scope = spec_of(trigger.body), replace(scope, drains=False)
    scope.names.count(at)
    with scope.names.entering(trigger, at):
        when = spec.get("when")
        condition = when and check_value(scope, when, check_condition)
        part = check_part(scope, spec.get("do"))
    return Block(part.label, [If([(condition, part.body)])]) if condition else part


def _firing(names: Names, trigger: Routine, given: dict[str, Type], at: Located) -> int:
    """The number of the procedure that runs a trigger with such values."""
    key = (trigger, *given.items())
    if key not in names.firings:
        procedure = Procedure(trigger, list(map(Local, given.values())), [], trigger.name)
        names.firings[key] = len(names.firings), procedure
        bound: Bound = dict(zip(given, procedure.parameters, strict=True))
        scope = Scope(names, bound, end_turn=True, fires=True)
        procedure.parts.append(check_trigger(scope, trigger, at))
    return names.firings[key][0]


def _enqueued(scope: Scope, cause: str, values: dict[str, Expr], at: Located) -> list[Statement]:
    statements: list[Statement] = []
    for trigger in scope.names.triggers_after.get(cause, ()):
        number = _firing(scope.names, trigger, {n: v.type for n, v in values.items()}, at)
        procedure = list(scope.names.firings.values())[number][1]
        for parameter, value in zip(procedure.parameters, values.values(), strict=True):
            parameter.passed.append(value)
        statements.append(Enqueue(at, number, tuple(values.values())))
    return statements


def _player(scope: Scope, at: Located) -> Expr:
    return scope.lookup("player", at) or constant(None, _PLAYER, at)


def after_step(scope: Scope, step: Routine) -> list[Statement]:
    """`scope` is the step's own."""
    cause = f"do {step.name}"
    if not scope.fires or step.section != "steps" or cause not in scope.names.triggers_after:
        return []
    values = {"player": _player(scope, step)}
    values |= {name: scope.lookup(name, step) or unknown(step) for name in step.parameters}
    return _enqueued(scope, cause, values, step)


def at_turn(scope: Scope, cause: str, at: Located) -> list[Statement]:
    if not scope.fires:
        return []
    drains = replace(scope, end_turn=cause == "turn begins")
    queued = _enqueued(scope, cause, {"player": _player(scope, at)}, at)
    return queued + (before_ask(drains, at) if queued or cause == "turn ends" else [])


def drain(scope: Scope, at: Located) -> Drain | None:
    return Drain(at, scope.end_turn) if scope.drains and scope.names.has_queue else None


def before_ask(scope: Scope, at: Located) -> list[Statement]:
    return [found] if (found := drain(scope, at)) else []


def watched(scope: Scope, node: Syntax, statements: list[Statement]) -> list[Statement]:
    """One line's statements, with the filling and the running of the queue that follow them."""
    if not scope.fires or node.kind not in ("move", "deal", "rotate", "do"):
        return statements
    if scope.names.watches_moves:
        statements = [
            Watched(node, one, _player(scope, node)) if _moves_pieces(one) else one
            for one in statements
        ]
    return statements + (before_ask(scope, node) if scope.in_turns else [])


def _moves_pieces(statement: Statement) -> bool:
    if isinstance(statement, Change):
        return statement.primitive is primitives.rotate
    return isinstance(statement, Move | PluginEffect)


def check_crossings(names: Names) -> None:
    for trigger in names.routines["triggers"].values():
        for item in _causes(trigger).values():
            if found := _CROSSING.match(item.text):
                names.crossings.append(_crossing(names, trigger, item, found))


def _crossing(names: Names, trigger: Routine, at: Scalar, found: re.Match[str]) -> Crossing:
    noun, is_leaving, layout = found[1], found[2] == "leaves", names.layout
    given = {"player": _PLAYER, noun: types.PIECE}
    for end in ("origin", "destination"):
        given[f"hidden {end}" if end == noun else names.unless_hidden(end)] = types.PLACE
    player, piece, *ends = parameters = tuple(
        map(Local, (_PLAYER, types.PIECE, *[types.PLACE] * 2))
    )
    kind = layout.piece_types.get(noun)
    if kind is None and noun != "piece":
        advice = choices_help("type", noun, [*layout.piece_types, "piece"])
        names.error(
            "unknown-name", at.part(0, len(noun)), f'no type of piece is called "{noun}"', advice
        )
    scope, written = Scope(names, {"player": player}), at.part(found.end(), len(at.text))
    places = check_value(scope, written, lambda inner, node: check_list_of(inner, node, "place"))
    inside, outside = (
        In(types.FLAG, at, read(end, at), places) for end in ends[:: 1 if is_leaving else -1]
    )
    tests: list[Expr] = [inside, Not(types.FLAG, at, outside)]
    if kind and len(kind.pieces) < len(layout.pieces):
        column = tuple(number in kind.pieces for number in range(len(layout.pieces)))
        tests.insert(0, FixedAttribute(types.FLAG, at, read(piece, at), "type", column))
    holds = Definition(parameters, Logic(types.FLAG, at, "and", tuple(tests)))
    return Crossing(is_leaving, holds, _firing(names, trigger, given, at))


def check_unfired(scope: Scope) -> None:
    """A trigger that nothing queues is still checked, as far as it can be without its values."""
    names = scope.names
    for cause, following in names.triggers_after.items():
        step = names.routines["steps"].get(cause.removeprefix("do ")) if " " in cause else None
        for trigger in following if step or cause in _OF_TURNS else ():
            if all(key[0] is not trigger for key in names.firings):
                bound: Bound = {
                    name: unknown(trigger) for name in (step.parameters if step else ())
                }
                check_trigger(scope.inside(scope.bound | bound), trigger, trigger)
                message = f'"{trigger.name}" never fires, because `{cause}` never happens in play'
                names.report.warn("unused", trigger.span, message, "`setup` fires no triggers.")
