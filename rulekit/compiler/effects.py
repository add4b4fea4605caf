"""Lowers the statements that change the table, as calls of the engine's primitives."""

from collections.abc import Callable

from rulekit.compiler import picking
from rulekit.compiler.expressions import call, check_size
from rulekit.compiler.passes import moving
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.engine.knowledge.memory import Filter
from rulekit.language.checked import Assign, Effect, Expr, Located, SetVariable
from rulekit.model import types


def _stored(w: Writer, value: Expr) -> str:
    """A value that is kept could grow a little with each step, so its size is checked."""
    if value.type.innermost.kind != "number" or value.op in ("constant", "local", "variable"):
        return w.value(value)
    if value.type.kind == "list":
        return w.store(f"bounded(t, {w.value(value)})", value.at)
    number = w.store(w.value(value))
    check_size(w, f"({number} or 0)" if value.type.optional else number, value)
    return number


def assign(w: Writer, statement: Assign) -> None:
    local = statement.local
    value = _stored(w, statement.value) if local.reassigned else w.value(statement.value)
    w.emit(f"{w.names.get(local) or w.declare(local)} = {value}", statement.value.at)


def set_variable(w: Writer, statement: SetVariable) -> None:
    holder = w.atom(statement.holder) if statement.holder else "0"
    value, variable = w.keep(_stored(w, statement.value)), statement.variable
    observed = f"set_variable(t, {w.unit.constant(variable)}, {holder}, {value})"
    slot = f"{variable.offset} + {holder}" if variable.offset else holder
    _either(w, observed, f"variables[{slot}] = {value}", statement.at)


def _either(w: Writer, observed: str, unobserved: str, origin: Located) -> None:
    if not w.playout:
        w.emit(f"if t.observer: {observed}", origin)
    w.emit(unobserved if w.playout else f"else: {unobserved}")


def _picking(w: Writer, pieces: Expr) -> str:
    if w.playout or not w.unit.layout.has_secrets or picking.is_by_position(pieces):
        return "True"
    found = picking.public_filter(pieces)
    if found is None:
        return "False"
    how = w.store("False")
    with w.block("if t.observer"):
        w.emit(
            f"{how} = {w.unit.constant(Filter)}({w.value(found[0])}, {w.unit.constant(found[1])})"
        )
    return how


def _move(w: Writer, effect: Effect) -> None:
    pieces = effect.args[-2]
    name = "move_one" if pieces.type.kind == "piece" else effect.name
    arguments = ", ".join([*map(w.value, effect.args), _picking(w, pieces)])
    w.emit(f"{name}(t, {arguments})", effect.at)


def _message(w: Writer, parts: tuple[Expr, ...]) -> str:
    kinds = w.unit.constant(tuple(part.type for part in parts))
    return f"{tuple_of([w.value(part) for part in parts])}, {kinds}"


def _say(w: Writer, effect: Effect) -> None:
    audience, *parts = effect.args
    with w.block("if t.observer"):
        w.emit(f"say(t, {w.value(audience)}, {_message(w, tuple(parts))})", effect.at)


def _play(w: Writer, effect: Effect) -> None:
    seat = w.value(effect.args[0])
    w.emit(f"host.{effect.name}({seat}, {_message(w, effect.args[1:])})", effect.at)


def _expect(w: Writer, effect: Effect) -> None:
    condition = effect.args[0]
    for part in condition.args if condition.op == "and" else (condition,):
        with w.block(f"if not {w.value(part)}"):
            compared = part.args if part.op in ("equal", "order", "in") else ()
            w.emit(f"host.disappointed({_message(w, compared)})", part.at)


def _begin_turn(w: Writer, effect: Effect) -> None:
    seat = w.atom(effect.args[0])
    _either(w, f"begin_turn(t, {seat})", f"t.turn = {seat}", effect.at)


def _played(w: Writer, effect: Effect) -> None:
    seat, answer = map(w.value, effect.args)
    w.emit(f"if t.observer: t.observer.played(t, {w.unit.constant(effect.data)}, {seat}, {answer})")


def _plugin(w: Writer, effect: Effect) -> None:
    call(w, effect.data, Expr("call", types.NONE, effect.at, effect.args))


def _template(text: str) -> Callable[[Writer, Effect], None]:
    return lambda w, effect: w.emit(text.format(*map(w.value, effect.args)), effect.at)


def write_effect(w: Writer, effect: Effect) -> None:
    w.cost += 10
    if effect.name in ("move", "deal"):
        # A pile is copied whenever it changes, and so is the set of face-up pieces.
        w.cost += len(w.unit.layout.pieces) // (1 if w.unit.reveals else 8)
    if w.playout and (
        effect.name in _ONLY_OBSERVED or (w.unit.optimise and moving.write(w, effect))
    ):
        return
    _EFFECTS[effect.name](w, effect)


_ONLY_OBSERVED = ("say", "show", "played", "lapsed")
_EFFECTS: dict[str, Callable[[Writer, Effect], None]] = {
    "move": _move,
    "deal": _move,
    "lay_out": _template("lay_out(t, {}, {})"),
    "shuffle": _template("shuffle(t, {})"),
    "rotate": _template("rotate(t, {})"),
    "roll": _template("roll(t, {})"),
    "turn_die": _template("turn_die(t, {}, {})"),
    "reveal": _template("reveal(t, {})"),
    "hide": _template("hide(t, {})"),
    "show": _template("show(t, {}, {})"),
    "eliminate": _template("eliminate(t, {})"),
    "say": _say,
    "begin_turn": _begin_turn,
    "next_turn": _template("t.next_turn = {}"),
    "restore_turn": _template("t.turn, t.next_turn = {}, {}"),
    "played": _played,
    "lapsed": _template("if t.observer: t.observer.lapsed({})"),
    "plugin": _plugin,
    "play": _play,
    "refuse": _play,
    "expect": _expect,
    "rig": _template("t.rigged += {}"),
}
