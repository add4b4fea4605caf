"""Checks the reading of a rule that a piece carries, as in `card.boost(other)`."""

from dataclasses import replace

from rulekit.language.checked.values import (
    Conditional,
    Each,
    Expr,
    FixedAttribute,
    Flatten,
    Local,
    Located,
    Noted,
    Order,
    Present,
    constant,
    read,
    unknown,
)
from rulekit.language.checker.coercion import as_list_of, unify
from rulekit.language.checker.definitions import check_count, use_definition
from rulekit.language.checker.scope import Names, Routine, Scope
from rulekit.model import types
from rulekit.model.types import list_of
from rulekit.model.wording import choices_help
from rulekit.reader import Scalar


def read_carried(names: Names) -> None:
    """Pieces whose rules read the same share a routine. Its first parameter is the piece."""
    layout = names.layout
    names.routines["carried"] = {}
    for name, carried in names.box.carried.items():
        parameters = (names.unless_hidden("this"), *carried.parameters)
        numbers: dict[str, int] = {}
        routines: list[Routine] = []
        for piece, cell in carried.cells.items():
            if numbers.setdefault(cell.text, len(routines)) == len(routines):
                called = f"the {name} of {layout.labels[piece]}"
                routines.append(Routine("carried", called, parameters, cell.span, cell))
        cells = map(carried.cells.get, range(len(layout.pieces)))
        names.carried[name] = routines, tuple(numbers[c.text] if c else None for c in cells)
        whole = Routine("carried", name, parameters, carried.span, Scalar("", carried.span))
        names.routines["carried"][name] = whole


def is_carried(scope: Scope, name: str, kind: str, given: int, at: Located) -> bool:
    """Whether pieces carry such a step or rule, which takes so many values. Reports it if not."""
    carried = scope.names.box.carried.get(name)
    scope.names.used.add(("carried", name))
    if carried is None and name not in scope.names.excused:
        known = [word for word, other in scope.names.box.carried.items() if other.kind == kind]
        advice = choices_help(kind, name, known)
        if name in scope.layout.attributes or scope.names.sheets.has_column(name) or not known:
            advice = (
                f"If its cells are written in the rule language, add: holds: {{{name}: {kind}}}"
            )
        scope.error("unknown-attribute", at, f'no piece carries a {kind} called "{name}"', advice)
    elif carried and carried.kind != kind:
        message = f"{name} is a step, which changes the game and gives no value"
        advice = f"Run it with `do card.{name}`."
        if kind == "step":
            message = f"{name} is a rule, which gives a value and changes nothing"
            advice = f"If its cells are statements, write: holds: {{{name}: step}}"
        scope.names.error(
            "wrong-type", at, message, advice, ((carried.span, "it is declared here"),)
        )
    elif carried:
        return check_count(scope, name, carried.parameters, given, at)
    return False


def which_rule(scope: Scope, name: str, piece: Expr) -> Expr:
    """The position of a piece's rule among the routines, or none for a blank."""
    column = scope.names.carried[name][1]
    return FixedAttribute(types.NUMBER.or_none(), piece.at, piece, name, column)


def is_before(position: Expr, limit: int) -> Expr:
    bound = constant(limit, types.NUMBER, position.at)
    return Order(types.FLAG, position.at, position, bound, "<", types.NUMBER)


def use_carried(scope: Scope, subject: Expr, name: str, arguments: list[Expr], at: Located) -> Expr:
    """Of a list or a place, it gives the value for each piece."""
    if not is_carried(scope, name, "rule", len(arguments), at) or subject.failed:
        return unknown(at)
    if subject.type.kind != "piece":
        pieces = as_list_of(scope, subject, "piece")
        element = Local(types.PIECE, pieces)
        value = use_carried(scope, read(element, at), name, arguments, at)
        if pieces.failed or value.failed:
            return unknown(at)
        each = Each(list_of(value.type), at, pieces, element, value)
        return Flatten(value.type, at, each) if value.type.of else each
    whole = scope.names.routines["carried"][name]
    piece = replace(subject, type=types.PIECE.or_none())
    return use_definition(scope, whole, [piece, *arguments], at, lambda inner: _any(inner, whole))


def _any(scope: Scope, whole: Routine) -> Expr:
    """The value of whichever rule the piece has."""
    piece, *given = (scope.lookup(word, whole) or unknown(whole) for word in whole.parameters)
    this, number = replace(piece, type=types.PIECE), list(scope.names.carried).index(whole.name)
    values: list[Expr] = []
    for routine in scope.names.carried[whole.name][0]:
        value = use_definition(scope, routine, [this, *given], routine)
        values.append(Noted(value.type, routine, this, number, value))
    blank = so_far = constant(None, types.NONE, whole)
    for value in values:
        so_far = replace(so_far, type=unify(scope, so_far, value)[2])
    if so_far.failed or not values:
        return so_far
    kind, position = so_far.type, which_rule(scope, whole.name, piece)

    def among(first: int, end: int) -> Expr:
        if end - first == 1:
            return unify(scope, so_far, values[first])[1]
        middle = (first + end) // 2
        test = is_before(position, middle)
        return Conditional(kind, whole, test, among(first, middle), among(middle, end))

    is_filled = Present(types.FLAG, whole, position)
    return Conditional(
        kind, whole, is_filled, among(0, len(values)), unify(scope, so_far, blank)[1]
    )
