"""Lowers single values. Whatever can fail gets a line of its own, so the error points at it."""

from collections.abc import Callable
from functools import partial

from rulekit.compiler.facts import library_name
from rulekit.compiler.lists import bind, counted, slot_of
from rulekit.compiler.nodes import Template
from rulekit.compiler.ranking import ranked
from rulekit.compiler.unit import annotation
from rulekit.compiler.writer import Writer, blank
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr
from rulekit.runtime.values import WIDEST

_LOOKUPS: dict[v.Property, str] = {
    "contents": "t.at[{0}]",
    "empty": "(not t.at[{0}])",
    "place": "t.where[{0}]",
    "value": "box.faces[{0}][t.sides[{0}]]",
    "label": "box.labels[{0}][t.sides[{0}]]",
    "piece_owner": "owner_of(t, {0})",
    "place_owner": "t.owners[{0}]",
}
_HELPERS = {"*": "multiply", "/": "divide", "mod": "remainder", "^": "power"}
# Adding so little cannot overflow a word before the fuel runs out.
_SMALL = 1_000_000


def _of_subject(w: Writer, expr: Expr, subject: Expr, template: str) -> str:
    """An attribute, which is none where its subject is."""
    if subject.type.optional:
        name = w.atom(subject)
        return f"({blank(expr.type)} if {name} is None else {template.format(name)})"
    return template.format(w.atom(subject) if template.count("{0}") > 1 else w.value(subject))


def _variable(w: Writer, expr: v.VariableOf) -> str:
    holder, offset = expr.holder, expr.variable.offset
    if not expr.type.of:
        template = f"t.words[{{0}} + {offset}]" if offset else "t.words[{0}]"
        return _of_subject(w, expr, holder, template) if holder else f"t.words[{offset}]"
    if holder and holder.type.optional:
        items = _of_subject(w, expr, holder, f"take{expr.type.depth}(t.lists[{{0}} + {offset}], 0)")
    else:
        items = f"take{expr.type.depth}(t.lists[{slot_of(w, expr)}], 0)"
    items = w.store(items, expr.type)
    w.charge(f"len({items}) >> {7 if expr.type.depth == 1 else 1}", expr.at)
    return items


def _slot(w: Writer, expr: v.Slot) -> str:
    position, holder = w.atom(expr.position), w.atom(expr.holder) if expr.holder else "0"
    slot = f"({position} - 1) * {expr.stride} + {holder}"
    absent = [
        f"{text} is None"
        for text, p in zip((position, holder), expr.parts, strict=False)
        if p.type.optional
    ]
    return f"(None if {' or '.join(absent)} else {slot})" if absent else f"({slot})"


def _first_value(w: Writer, expr: v.FirstValue) -> str:
    w.unit.needs_first_values = True
    slot = f"{expr.variable.offset} + {w.value(expr.holder) if expr.holder else 0}"
    if expr.type.of:
        return f"take{expr.type.depth}(t.program.first_lists[{slot}], 0)"
    return f"t.program.first_words[{slot}]"


def _choice(w: Writer, expr: Expr, test: str, *branches: Callable[[], str]) -> str:
    first, second = map(w.aside, branches)
    if not first[0] and not second[0]:
        return f"({first[1]} if {test} else {second[1]})"
    result = w.fresh()
    w.emit(f"{result}: {annotation(expr.type)}")
    for header, (lines, text) in ((f"if {test}", first), ("else", second)):
        with w.block(header):
            w.splice(lines)
            w.emit(f"{result} = {text}")
    return result


def _conditional(w: Writer, expr: v.Conditional) -> str:
    branches = partial(w.value, expr.then), partial(w.value, expr.otherwise)
    return _choice(w, expr, w.value(expr.test), *branches)


def _otherwise(w: Writer, expr: v.Otherwise) -> str:
    kind = expr.left.type
    if not kind.of and not kind.optional:
        return w.value(expr.left)
    kept = w.atom(expr.left)
    test = kept if kind.of else f"{kept} is not None"
    return _choice(w, expr, test, lambda: kept, partial(w.value, expr.right))


def _logic(w: Writer, expr: v.Logic) -> str:
    texts, word = [w.value(expr.operands[0])], f" {expr.word} "
    for operand in expr.operands[1:]:
        lines, text = w.aside(partial(w.value, operand))
        if not lines:
            texts.append(text)
            continue
        result = w.store(word.join(texts))
        with w.block(f"if {result}" if expr.word == "and" else f"if not {result}"):
            w.splice(lines)
            w.emit(f"{result} = {text}")
        texts = [result]
    return f"({word.join(texts)})"


def _not(w: Writer, expr: v.Not) -> str:
    operand = w.unit.rewrite(expr.operand)
    return w.value(operand.operand) if isinstance(operand, v.Not) else f"(not {w.value(operand)})"


def _equal(w: Writer, expr: v.Equal) -> str:
    left = counted(w, expr.left) if expr.left.type.of else w.value(expr.left)
    return f"({left} {'==' if expr.wants else '!='} {w.value(expr.right)})"


def _order(w: Writer, expr: v.Order) -> str:
    sides, present = [], ""
    for operand in expr.parts:
        if operand.type.optional or operand.type.of:
            name = counted(w, operand) if operand.type.of else w.atom(operand)
            present += f"{name} is not None and " * operand.type.optional
            operand = w.named(name, operand)
        sides.append(w.value(ranked(w.unit, operand, expr.compared.certain())))
    return f"({present}{sides[0]} {expr.sign} {sides[1]})"


def _is_small(number: Expr) -> bool:
    is_count = library_name(number) == "count"
    return is_count or (isinstance(number, v.Constant) and abs(number.value) <= _SMALL)


def _added(w: Writer, text: str, expr: Expr) -> str:
    total = w.store(text)
    w.emit(f"if not -{WIDEST} < {total} < {WIDEST}: too_large()", expr.at)
    return total


def _arithmetic(w: Writer, expr: v.Arithmetic) -> str:
    sign, left, right = expr.sign, w.value(expr.left), w.value(expr.right)
    if sign in ("+", "-"):
        text = f"({left} {sign} {right})"
        return text if any(map(_is_small, expr.parts)) else _added(w, text, expr)
    if sign in ("/", "mod") and isinstance(expr.right, v.Constant) and expr.right.value:
        return f"({left} {'//' if sign == '/' else '%'} {right})"
    return w.store(f"{_HELPERS[sign]}({left}, {right})", origin=expr.at)


def _total(w: Writer, expr: v.Total) -> str:
    total = w.value(expr.terms[0]) if expr.terms else "0"
    for term in expr.terms[1:]:
        total = _added(w, f"{total} + {w.value(term)}", expr)
    return total


def _needed(w: Writer, expr: v.Needed) -> str:
    kept, noun = w.atom(expr.operand), w.unit.constant(str(expr.type))
    complaint = "not_a_number()" if expr.type.kind == "number" else f"missing({noun})"
    w.emit(f"if {kept} is None: {complaint}", expr.at)
    return kept


def _let(w: Writer, expr: v.Let) -> str:
    bind(w, expr)
    return w.value(expr.body)


def _rank(w: Writer, expr: v.Rank) -> str:
    kind = expr.operand.type
    if not kind.members:
        return f"initials(box, {w.value(expr.operand)})"
    return w.value(ranked(w.unit, expr.operand, kind))


def _on_turn(w: Writer, expr: v.OnTurn) -> str:
    w.emit("if t.turn is None: nobody_on_turn()", expr.at)
    return "t.turn"


def _fixed(w: Writer, expr: v.FixedAttribute) -> str:
    return _of_subject(w, expr, expr.subject, f"{w.unit.encoded(expr.column)}[{{0}}]")


def _outcome(w: Writer, expr: v.Outcome) -> str:
    return f"box.texts.encode(test.outcome({w.unit.constant(expr.word)}))"


LOWERINGS: dict[type, Callable[..., str]] = {
    v.Constant: lambda w, expr: w.unit.encoded(expr.value),
    v.Read: lambda w, expr: w.names[expr.local],
    v.Players: lambda w, expr: "t.players",
    v.OnTurn: _on_turn,
    v.Outcome: _outcome,
    v.VariableOf: _variable,
    v.Slot: _slot,
    v.FirstValue: _first_value,
    v.FixedAttribute: _fixed,
    v.Lookup: lambda w, expr: _of_subject(w, expr, expr.subject, _LOOKUPS[expr.what]),
    v.Conditional: _conditional,
    v.Otherwise: _otherwise,
    v.Logic: _logic,
    v.Not: _not,
    v.Present: lambda w, expr: f"({w.value(expr.operand)} is not None)",
    v.Equal: _equal,
    v.Order: _order,
    v.Arithmetic: _arithmetic,
    v.Total: _total,
    v.Needed: _needed,
    v.Rank: _rank,
    v.Let: _let,
    Template: lambda w, expr: expr.text.format(*map(w.value, expr.arguments)),
}
