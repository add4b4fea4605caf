"""Checks `do card.effect`, which runs whichever step the piece carries."""

from rulekit.language.checked.statements import Block, Change, If, Label, Loop, Procedure, Statement
from rulekit.language.checked.values import Expr, Local, Located, constant, read
from rulekit.language.checker.carried_rules import is_before, is_carried, which_rule
from rulekit.language.checker.coercion import check_list_of
from rulekit.language.checker.scope import Bound, Routine, Scope
from rulekit.language.checker.steps import run, run_step
from rulekit.language.syntax.parser import Syntax
from rulekit.model import types
from rulekit.runtime import primitives

# A procedure picks among so many others, so that finding one of many steps stays quick.
_BRANCHES = 8


def do_carried(scope: Scope, node: Syntax) -> list[Statement]:
    """For several pieces, it runs each one's step in turn."""
    subject, word, *arguments = node.parts
    scope.note(word, "a carried step")
    pieces = check_list_of(scope, subject, "piece")
    values = [scope.check(argument) for argument in arguments]
    if not is_carried(scope, word.text, "step", len(values), word) or pieces.failed:
        return []
    element = Local(types.PIECE, pieces)
    piece = read(element, node)
    number = constant(list(scope.names.carried).index(word.text), types.NUMBER, node)
    body = [
        Change(node, primitives.begin_step, (piece, number)),
        run_carried(scope, word.text, [piece, *values], node),
    ]
    return [Loop(node, Label(), body, element, pieces)]


def run_carried(scope: Scope, name: str, values: list[Expr], at: Located) -> Statement:
    names, whole = scope.names, scope.names.routines["carried"][name]
    given = dict(zip(whole.parameters, values, strict=True))
    if "player" not in given and (player := scope.lookup("player", at)):
        given["player"] = player
    key = (whole, *(value.type for value in given.values()), scope.circumstances)

    def check() -> Procedure:
        names.begin(names.procedures, key, procedure := Procedure(whole, [], []))
        return _pick(scope, whole, given, procedure, range(len(names.carried[name][0])))

    return run(at, names.once(names.procedures, key, whole, at, check), list(given.values()))


def _pick(
    scope: Scope, whole: Routine, given: dict[str, Expr], procedure: Procedure, among: range
) -> Procedure:
    """Fills in a procedure that runs one of these steps."""
    procedure.parameters += [Local(value.type) for value in given.values()]
    bound: Bound = dict(zip(given, procedure.parameters, strict=True))
    inner = scope.inside(bound)
    values: list[Expr] = [read(local, whole) for local in procedure.parameters]
    position, branches = which_rule(scope, whole.name, values[0]), []
    share = max(1, -(-len(among) // _BRANCHES))
    for first in among[::share]:
        some = range(first, min(first + share, among.stop))
        body: list[Statement]
        if len(some) == 1:
            step = scope.names.carried[whole.name][0][first]
            body = run_step(inner, step, values[: len(step.parameters)], whole)
        else:
            body = [run(whole, _pick(scope, whole, given, Procedure(whole, [], []), some), values)]
        branches.append((is_before(position, some.stop), body))
    procedure.parts.append(Block(Label(), [If(branches)]))
    return procedure
