"""Lowers expressions. Whatever can fail gets a line of its own, so the error points at it."""

from collections.abc import Callable
from functools import partial

from rulekit.compiler import lists, offers
from rulekit.compiler.lists import blank, count_list
from rulekit.compiler.writer import Writer
from rulekit.engine.values import ordering
from rulekit.language.checked import Expr
from rulekit.model import limits
from rulekit.model.functions import Signature

Lowering = Callable[[Writer, Expr], str]


def lower(w: Writer, expr: Expr) -> str:
    text = LOWERINGS[expr.op](w, expr)
    if expr.type.depth > 1 and expr.op in ("each", "keyed", "list", "join"):
        return w.store(f"nested(t, {text}, {expr.type.depth})", expr.at)
    return text


def _of_subject(template: Callable[[Writer, Expr, str], str]) -> Lowering:
    """An attribute, which is none where its subject is."""

    def lowering(w: Writer, expr: Expr) -> str:
        if not expr.args[0].type.optional:
            return template(w, expr, w.value(expr.args[0]))
        first_use, subject = w.share(w.value(expr.args[0]))
        return f"({blank(expr)} if {first_use} is None else {template(w, expr, subject)})"

    return lowering


def _variable(w: Writer, expr: Expr) -> str:
    offset = expr.data.offset
    if not expr.args:
        return f"variables[{offset}]"
    return _of_subject(
        lambda _w, _e, holder: f"variables[{holder}{f' + {offset}' * bool(offset)}]"
    )(w, expr)


def _choice(w: Writer, condition: str, first: Callable[[], str], second: Callable[[], str]) -> str:
    branches = [w.aside(first), w.aside(second)]
    if not branches[0][0] and not branches[1][0]:
        return f"({branches[0][1]} if {condition} else {branches[1][1]})"
    result = w.fresh()
    for header, (lines, text) in zip((f"if {condition}", "else"), branches, strict=True):
        with w.block(header):
            w.splice(lines)
            w.emit(f"{result} = {text}")
    return result


def _if(w: Writer, expr: Expr) -> str:
    condition, first, second = expr.args
    return _choice(w, w.value(condition), partial(w.value, first), partial(w.value, second))


def _otherwise(w: Writer, expr: Expr) -> str:
    first, second = expr.args
    if first.type.kind != "list" and not first.type.optional:
        return w.value(first)
    first_use, kept = w.share(w.value(first))
    test = first_use if first.type.kind == "list" else f"{first_use} is not None"
    return _choice(w, test, lambda: kept, partial(w.value, second))


def _logic(w: Writer, expr: Expr) -> str:
    texts = [w.value(expr.args[0])]
    result = ""
    for operand in expr.args[1:]:
        lines, text = w.aside(partial(w.value, operand))
        if not lines:
            texts.append(text)
            continue
        result = result or w.fresh()
        w.emit(f"{result} = {f' {expr.op} '.join(texts)}")
        with w.block(f"if {result}" if expr.op == "and" else f"if not {result}"):
            w.splice(lines)
            w.emit(f"{result} = {text}")
        texts = [result]
    return f"({f' {expr.op} '.join(texts)})"


def _not(w: Writer, expr: Expr) -> str:
    operand = w.unit.rewrite(expr.args[0])
    return w.value(operand.args[0]) if operand.op == "not" else f"(not {w.value(operand)})"


def _operands(w: Writer, expr: Expr) -> list[str]:
    if expr.args[0].type.kind != "list":
        return [w.value(operand) for operand in expr.args]
    texts = [w.atom(operand) for operand in expr.args]
    count_list(w, expr.args[0], texts[0])
    return texts


def _equal(w: Writer, expr: Expr) -> str:
    left, right = _operands(w, expr)
    return f"({left} {'==' if expr.data else '!='} {right})"


def _order(w: Writer, expr: Expr) -> str:
    sign, kind = expr.data
    sides, present = _operands(w, expr), ""
    for index, operand in enumerate(expr.args):
        if operand.type.optional:
            sides[index] = w.store(sides[index])
            present += f"{sides[index]} is not None and "
    key = w.unit.shared(("order", kind.certain()), lambda: ordering(kind.certain()))
    left, right = sides if key == "None" else (f"{key}({side})" for side in sides)
    return f"({present}{left} {sign} {right})"


def check_size(w: Writer, number: str, expr: Expr) -> None:
    w.emit(f"if not -{limits.INTEGER} <= {number} <= {limits.INTEGER}: too_large()", expr.at)


def _arithmetic(w: Writer, expr: Expr) -> str:
    sign, (left, right) = expr.data, map(w.value, expr.args)
    if sign in ("+", "-"):
        return f"({left} {sign} {right})"
    if sign == "*":
        check_size(w, product := w.store(f"{left} * {right}"), expr)
        return product
    if sign != "^" and expr.args[1].op == "constant" and expr.args[1].data:
        return f"({left} {'//' if sign == '/' else '%'} {right})"
    helper = {"/": "divide", "mod": "remainder", "^": "power"}[sign]
    return w.store(f"{helper}({left}, {right})", expr.at)


def _needed(w: Writer, expr: Expr) -> str:
    kept = w.store(w.value(expr.args[0]))
    noun = w.unit.constant(str(expr.type))
    complaint = "not_a_number()" if expr.type.kind == "number" else f"missing({noun})"
    w.emit(f"if {kept} is None: {complaint}", expr.at)
    return kept


def call(w: Writer, function: Signature, expr: Expr) -> str:
    """Skips the call if it would be given none for something that it needs."""
    texts = {"nothing": [], "layout": [w.unit.constant(w.unit.layout)], "table": ["t"]}[
        function.reads
    ]
    absent = []
    for argument, (_, wanted) in zip(expr.args, function.parameters, strict=True):
        texts.append(w.atom(argument))
        if argument.type.optional and not wanted.optional:
            texts[-1] = w.store(texts[-1])
            absent.append(f"{texts[-1]} is None")
        elif wanted.kind == "list" and not function.instant:
            count_list(w, argument, texts[-1])
    sides = [max(board.columns, board.rows) for board in w.unit.layout.boards.values()]
    w.cost += 8 + (40 * max(sides, default=0) if function.straight else 0)
    made = f"{w.unit.constant(function.call)}({', '.join(texts)})"
    result = w.store(
        f"{blank(expr)} if {' or '.join(absent)} else {made}" if absent else made, expr.at
    )
    return (
        _never_none(w, result, expr) if function.returns and function.returns.optional else result
    )


def _never_none(w: Writer, result: str, expr: Expr) -> str:
    """A pick from an empty list of lists is an empty list, and from one of conditions no."""
    return result if blank(expr) == "None" else f"({result} or {blank(expr)})"


def _define(w: Writer, expr: Expr) -> str:
    function, cost = w.unit.definition(expr.data)
    arguments = ", ".join(["t", *map(w.value, expr.args)])
    w.cost += cost
    return w.store(f"{w.unit.constant(function)}({arguments})", expr.at)


def _let(w: Writer, expr: Expr) -> str:
    for local, value in zip(expr.data, expr.args, strict=False):
        w.names[local] = w.store(w.value(value))
    return w.value(expr.args[-1])


def _rank(w: Writer, expr: Expr) -> str:
    kind = expr.args[0].type
    return f"{w.unit.shared(('order', kind), lambda: ordering(kind))}({w.value(expr.args[0])})"


def _on_turn(w: Writer, expr: Expr) -> str:
    w.emit("if t.turn is None: nobody_on_turn()", expr.at)
    return "t.turn"


def _next_turn(w: Writer, expr: Expr) -> str:
    seat = f"({w.value(expr.args[0])} + 1) % {w.unit.layout.players}"
    if w.unit.redirects:
        seat = w.store(f"{seat} if t.next_turn is None else t.next_turn")
        w.emit("t.next_turn = None")
    return f"next_player(t, {seat})" if w.unit.eliminates else f"({seat})"


def _first_turn(w: Writer, expr: Expr) -> str:
    w.emit("t.next_turn = None")
    seat = w.value(expr.args[0])
    return f"next_player(t, {seat})" if w.unit.eliminates else seat


def _template(text: str) -> Lowering:
    return lambda w, expr: text.format(*map(w.value, expr.args))


LOWERINGS: dict[str, Lowering] = {
    **lists.LOWERINGS,
    "keyed": lambda w, expr: _never_none(w, lists.LOWERINGS["keyed"](w, expr), expr),
    "constant": lambda w, expr: w.unit.constant(expr.data),
    "local": lambda w, expr: w.names[expr.data],
    "players": _template("t.players"),
    "table_field": lambda _, expr: {"turn": "t.turn", "next_turn": "t.next_turn"}[expr.data],
    "outcome": lambda w, expr: f"host.outcome({w.unit.constant(expr.data)})",
    "part": lambda w, expr: f"{w.value(expr.args[0])}[{expr.data:d}]",
    "on_turn": _on_turn,
    "first_turn": _first_turn,
    "next_turn": _next_turn,
    "nobody": lambda w, e: f"({w.value(e.args[0])} is None)" if w.unit.eliminates else "False",
    "variable": _variable,
    "fixed": _of_subject(lambda w, expr, subject: f"{w.unit.constant(expr.data[1])}[{subject}]"),
    "contents": _of_subject(lambda _w, _e, place: f"at[{place}]"),
    "empty": _of_subject(lambda _w, _e, place: f"(not at[{place}])"),
    "place_of": _of_subject(lambda _w, _e, piece: f"where[{piece}]"),
    "value": _of_subject(lambda _w, _e, piece: f"t.values[{piece}]"),
    "label": _of_subject(lambda _w, _e, piece: f"t.label({piece})"),
    "piece_owner": _of_subject(lambda _w, _e, piece: f"t.owner({piece})"),
    "place_owner": _of_subject(lambda _w, _e, place: f"t.place_owner({place})"),
    "if": _if,
    "otherwise": _otherwise,
    "and": _logic,
    "or": _logic,
    "not": _not,
    "distinct": _template("distinct_values({})"),
    "present": lambda w, expr: f"({w.value(expr.args[0])} is not None)",
    "equal": _equal,
    "order": _order,
    "arithmetic": _arithmetic,
    "negate": _template("(-{})"),
    "total": lambda w, expr: f"({' + '.join(map(w.value, expr.args)) or 0})",
    "needed": _needed,
    "rank": _rank,
    "call": lambda w, expr: call(w, expr.data, expr),
    "define": _define,
    "let": _let,
    "can": offers.can,
    "is_set_of": offers.is_set_of,
    "still_legal": offers.still_legal,
}
