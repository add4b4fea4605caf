"""Lowers the statements that have none inside them, as calls of the runtime's primitives."""

from collections.abc import Callable, Iterable

from rulekit.compiler import picking
from rulekit.compiler.lists import owned
from rulekit.compiler.nodes import Line
from rulekit.compiler.unit import annotation
from rulekit.compiler.writer import Writer
from rulekit.language.checked import statements as s
from rulekit.language.checked import values as v
from rulekit.language.checked.values import Expr
from rulekit.model.layout import Variable
from rulekit.runtime import primitives

_COST = 10


def _stored(w: Writer, value: Expr) -> str:
    """A value that is kept could grow a little with each step, so its size is checked."""
    is_copy = isinstance(value, v.Constant | v.Read | v.VariableOf)
    if value.type.innermost.kind != "number" or is_copy:
        return w.value(value)
    kept = w.atom(value)
    if value.type.of:
        w.charge(f"2 * size_of({kept})", value.at)
    w.emit(f"check_numbers({kept})", value.at)
    return kept


def assign(w: Writer, statement: s.Assign) -> None:
    local, value = statement.local, statement.value
    text = owned(w, value, _stored(w, value) if local.reassigned else w.value(value))
    target = w.names.get(local) or f"{w.declare(local)}: {annotation(local.type)}"
    w.emit(f"{target} = {text}", value.at)
    w.owned.add(local)


def held(w: Writer, variable: Variable, holder: str) -> str:
    """The variable and its holder, for the observer. A slot may lead on to another in its row."""
    if not variable.name.endswith("]"):
        return f"{w.unit.constant(variable)}, {holder}"
    variables, size = w.unit.layout.variables, variable.size
    row = w.unit.constant(variables)
    return f"{row}[{variables.index(variable)} + {holder} // {size}], {holder} % {size}"


def _added_at_the_end(statement: s.SetVariable) -> Expr | None:
    """What a list of single values gains, if it keeps all that it has."""
    match statement.value, statement.holder:
        case v.Join(left=v.VariableOf() as old, right=added), holder if added.type.depth == 1:
            is_same_holder = old.holder is holder or (
                isinstance(old.holder, v.Read)
                and isinstance(holder, v.Read)
                and old.holder.local is holder.local
            )
            if old.variable is statement.variable and old.type.depth == 1 and is_same_holder:
                return added
    return None


def _set_variable(w: Writer, statement: s.SetVariable) -> None:
    variable, holder = statement.variable, w.atom(statement.holder) if statement.holder else "0"
    added = _added_at_the_end(statement) if w.unit.optimise else None
    value, kind = _stored(w, added or statement.value), "list" if variable.type.of else "word"
    setter = "extend_list" if added else f"set_{kind}"
    if span := variable.span:
        value, bounds = w.keep(value), f"{w.unit.constant(span[0])}, {w.unit.constant(span[-1])}"
        w.emit(f"check_span({value}, {bounds})", statement.at)
    if w.is_tried:
        w.emit(f"keep_{kind}(t, {variable.offset} + {holder})")
    w.emit(f"{setter}(t, {variable.offset} + {holder}, {value})", statement.at)
    if not w.is_tried:
        w.emit(f"if t.observer: t.observer.set(t, {held(w, variable, holder)})", statement.at)


def _change(w: Writer, change: s.Change) -> None:
    values = list(map(w.atom if w.is_tried else w.value, change.arguments))
    if w.is_tried and change.keeping:
        w.emit(f"{w.unit.constant(change.keeping)}(t, {values[0]})")
    arguments = ", ".join(["t", *values])
    primitive, may_hide = change.primitive, w.unit.hides_audiences
    if may_hide and primitive is primitives.show and not picking.is_public(change.arguments[1]):
        primitive = primitives.show_quietly
    w.emit(f"{w.unit.constant(primitive)}({arguments})", change.at)
    w.cost += _COST


def _note_picking(w: Writer, pieces: Expr) -> None:
    if picking.is_by_position(pieces):
        w.emit("if t.observer: t.observer.picking = True")
    elif found := picking.public_filter(pieces):
        with w.observing():
            w.emit(f"t.observer.picking = {w.value(found[0])}, {w.unit.constant(found[1])}")
    else:
        w.emit("if t.observer: t.observer.picking = False")


def _move(w: Writer, move: s.Move) -> None:
    name = "deal" if move.count else "move" if move.pieces.type.of else "move_one"
    parts = [part for part in (move.count, move.pieces, move.target) if part]
    arguments = list(map(w.atom if w.is_tried else w.value, parts))
    if w.is_tried:
        w.emit(f"keep_piece{'s' * bool(move.pieces.type.of)}(t, {arguments[-2]})")
    elif w.unit.box.has_secrets:
        _note_picking(w, move.pieces)
    w.emit(f"{name}(t, {', '.join(arguments)})", move.at)
    w.cost += _COST


def decoded(w: Writer, value: Expr) -> str:
    return f"box.texts.decode({w.value(value)}, {w.unit.constant(value.type)})"


def _message(w: Writer, parts: Iterable[Expr]) -> str:
    """The values as the engine has them, and their types."""
    kinds = w.unit.constant(tuple(part.type for part in parts))
    return f"({''.join(f'{decoded(w, part)}, ' for part in parts)}), {kinds}"


def typed_parts(w: Writer, parts: Iterable[Expr]) -> str:
    """A list of each value as the engine has it, with its type."""
    pairs = [f"({decoded(w, part)}, {w.unit.constant(part.type)})" for part in parts]
    return f"[{', '.join(pairs)}]"


def _say(w: Writer, say: s.Say) -> None:
    with w.observing():
        audience = w.value(say.audience) if say.audience else "None"
        said = w.store(f"t, {typed_parts(w, say.parts)}" + f", {audience}" * (not say.pauses))
    w.emit(f"if t.observer: t.observer.{'paused' if say.pauses else 'said'}(*{said})", say.at)


def _try_move(w: Writer, step: s.TryMove) -> None:
    w.emit(f"test.{step.manner}({w.value(step.player)}, {_message(w, step.parts)})", step.at)


def _expect(w: Writer, step: s.Expect) -> None:
    whole = step.condition
    for part in whole.parts if isinstance(whole, v.Logic) and whole.word == "and" else (whole,):
        with w.block(f"if not {w.value(part)}"):
            compared = part.parts if isinstance(part, v.Equal | v.Order | v.In) else ()
            w.emit(f"test.disappointed({_message(w, compared)})", part.at)


def _line(w: Writer, line: Line) -> None:
    w.emit(line.text.format(*map(w.value, line.arguments)), line.at)


WRITERS: dict[type, Callable[..., object]] = {
    s.SetVariable: _set_variable,
    s.Change: _change,
    s.Move: _move,
    s.Say: _say,
    s.TryMove: _try_move,
    s.Expect: _expect,
    s.PluginEffect: lambda w, effect: w.value(effect.call),
    Line: _line,
}
