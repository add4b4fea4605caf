"""Checks the statements that change a variable, a `let` or a die's value."""

from rulekit.language.checked.statements import (
    Assign,
    Block,
    Change,
    Label,
    Loop,
    SetVariable,
    Statement,
)
from rulekit.language.checked.values import (
    Constant,
    Expr,
    FirstValue,
    FixedAttribute,
    Index,
    Local,
    Read,
    VariableOf,
    read,
)
from rulekit.language.checker.coercion import (
    as_list_of,
    contents,
    convert,
    mismatch,
    needed,
    without_none,
)
from rulekit.language.checker.expressions import combine
from rulekit.language.checker.keys import keys_of, variable_of
from rulekit.language.checker.scope import Scope
from rulekit.language.checker.targets import Targets, is_die_value, targets_in, variables_in
from rulekit.language.checker.teams import captain_of
from rulekit.language.syntax.parser import Syntax
from rulekit.model.layout import Variable
from rulekit.model.types import Kind, join
from rulekit.runtime import primitives, trail

_HOLDERS: dict[Kind, str] = {"player": "player", "piece": "piece", "place": "cell"}


def check_change(scope: Scope, node: Syntax) -> list[Statement]:
    target_node, value_node = node.parts if node.kind == "set" else node.parts[::-1]
    target = scope.check(target_node)
    targets, blank = targets_in(target), target.type.innermost.kind == "none"
    value = scope.check(value_node, None if blank else targets.one.type)
    if target.failed:
        return []
    if not targets.loops:
        return _change_one(scope, node, target, value)
    opening: list[Statement] = []
    if not isinstance(value, Constant):
        # Worked out once, so that the first change has no bearing on the later ones.
        opening.append(Assign(once := Local(value.type, value), value))
        value = read(once, value.at)
    changes = targets.each(node, _change_one(scope, node, targets.one, value))
    return [Block(Label(), [*opening, *changes])]


def _change_one(scope: Scope, node: Syntax, target: Expr, value: Expr) -> list[Statement]:
    target_node = node.parts[0 if node.kind == "set" else 1]
    if node.kind != "set":
        value = combine(scope, node, "+" if node.kind == "add" else "-", target, value)
    if isinstance(target, Read) and target.local.declared:
        return [_change_local(scope, target.local, value)]
    if is_die_value(target):
        value = needed(convert(scope, value, target.type))
        return [
            Change(node, primitives.turn_die, (needed(target.subject), value), trail.keep_outside)
        ]
    if not isinstance(target, VariableOf):
        advice = (
            "Only a variable, a `let` or a die's value can change. Declare it under `variables`."
        )
        if target.type.kind == "place":
            advice = "Pieces change places with `move`."
        elif isinstance(target, FixedAttribute):
            advice = "Attributes never change. Declare a variable under `per_piece` or `per_cell`."
        elif isinstance(target, Index) and (keys := keys_of(scope, target.source)):
            advice = f"Pick it by its name in the square brackets, such as [{keys.members[0]}]."
        elif isinstance(target, Read):
            advice = f"Make a copy that can change: `let rest = {target_node.text}`."
        scope.error("not-a-variable", target_node, f"{target_node.text} cannot be changed", advice)
        return []
    holder = needed(target.holder) if target.holder else None
    return [SetVariable(node, target.variable, holder, fitted(scope, value, target.variable))]


def fitted(scope: Scope, value: Expr, variable: Variable) -> Expr:
    """A value as a variable holds it."""
    value = convert(scope, value, variable.type)
    if variable.type.kind == "unknown":
        return value
    wanted, found = variable.type.innermost, value.type.innermost
    possible = (
        (value.value,) if isinstance(value, Constant) and not value.type.of else found.members
    )
    if found.kind == "name" and wanted.members and not set(possible) <= {None, *wanted.members}:
        advice = f"{variable.name} cannot hold all of the names that this may be."
        return mismatch(scope, value, variable.type, advice)
    if found.kind == "name" and wanted.members and not possible:
        advice = "The plugin must list the names that its function `returns`."
        return mismatch(scope, value, variable.type, advice)
    if variable.type.kind == "list":
        return value if variable.type.element.optional else without_none(value)
    if variable.type.optional:
        return value
    if value.type.kind == "none":
        advice = f"To let it be none, declare it as `{variable.name}: {{holds: number}}`."
        return mismatch(scope, value, variable.type, advice)
    return needed(value)


def _change_local(scope: Scope, local: Local, value: Expr) -> Statement:
    assert local.declared is not None
    local.reassigned = True
    if local.type.is_list_of("none") and value.type.kind == "place":
        value = contents(value)
    elif local.type.kind not in ("none", "unknown"):
        value = convert(scope, value, local.type)
    wider = join(local.type, value.type)
    if wider is None:
        mismatch(scope, value, "a single value", "Start a list as `[]`.")
    elif wider != local.type and wider.kind != "unknown":
        scope.names.widened[local.declared] = wider
    return Assign(local, value)


def check_reset(scope: Scope, node: Syntax) -> list[Statement]:
    """The variables in a written list need not be of one kind."""
    written = node.parts[0]
    parts = written.parts if written.kind == "list" else (written,)
    return [statement for part in parts for statement in _reset(scope, part)]


def _reset(scope: Scope, node: Syntax) -> list[Statement]:
    target = scope.check(node)
    if found := variables_in(target):
        return _restored(node, found)
    kind = target.type.innermost
    is_zone = kind.kind == "place" and kind.members and {*kind.members} <= {*scope.layout.zones}
    noun: Kind = "piece" if is_zone else kind.kind
    own = [v for (holder, _), v in scope.names.variables.items() if holder == _HOLDERS.get(noun)]
    if not own:
        if kind.kind != "unknown":
            message = f"{node.text} is no variable, and has none"
            advice = "`reset` takes variables, or the players, pieces or cells that have them."
            scope.error("not-a-variable", node, message, advice)
        return []
    holders = as_list_of(scope, target, noun)
    element, body = Local(holders.type.element, holders), []
    for variable in own:
        holder = read(element, node)
        whose = captain_of(scope, holder) if variable.holder == "team" else holder
        body += _restored(node, targets_in(variable_of(scope, variable, whose, node)))
    return [Loop(node, Label(), body, element, holders)]


def _restored(at: Syntax, targets: Targets) -> list[Statement]:
    one = targets.one
    assert isinstance(one, VariableOf)
    holder = one.holder and needed(one.holder)
    first = FirstValue(one.variable.type, at, one.variable, holder)
    return targets.each(at, [SetVariable(at, one.variable, holder, first)])
