"""Lowers `supposing` and `afterwards`, and joins those of one action into a single trial."""

from collections.abc import Callable
from dataclasses import replace

from rulekit.compiler.calls import function_for
from rulekit.compiler.lists import owned
from rulekit.compiler.writer import Writer
from rulekit.language.checked.values import (
    Conditional,
    Define,
    Definition,
    Expr,
    Local,
    Supposing,
    constant,
    read,
)
from rulekit.model.types import NUMBER


def _supposing(w: Writer, expr: Supposing) -> str:
    """The outcome is a function of its own, so that nothing in it is worked out beforehand."""
    unit = w.unit
    arguments, values = (
        ", ".join(["t", *(w.keep(owned(w, v, w.value(v)), v.type) for v in given)])
        for given in (expr.arguments, expr.values)
    )
    unit.awaited_trials.append(expr.trial)
    outcome, cost = function_for(unit, expr.outcome)
    w.cost += cost + 20
    with w.deeper("trying", expr.circle, expr.at):
        w.emit("begin_trial(t)")
        with w.block("try"):
            w.emit(f"{unit.name_of(('trial', expr.trial))}({arguments})", expr.at)
            call = owned(w, expr, f"{unit.constant(outcome)}({values})")
            result = w.store(call, expr.type, expr.at)
        with w.block("finally"):
            w.emit("end_trial(t)")
    return result


def first_broken(requirements: dict[int, Expr]) -> Expr | None:
    """If each is one `afterwards`, the number of the first that fails or 0, from a single trial."""
    trials = [found for found in requirements.values() if isinstance(found, Supposing)]
    if len(trials) < 2 or len(trials) < len(requirements):
        return None
    if any(other.trial != trials[0].trial for other in trials):
        return None
    at, values = trials[0].at, [value for trial in trials for value in trial.values]
    own = {value: Local(value.type) for value in values}
    body: Expr = constant(0, NUMBER, at)
    for number, trial in reversed(list(zip(requirements, trials, strict=True))):
        given = tuple(read(own[value], at) for value in trial.values)
        holds = Define(trial.type, trial.at, trial.outcome, given)
        body = Conditional(NUMBER, at, holds, body, constant(number, NUMBER, at))
    outcome = Definition(tuple(own.values()), body)
    return replace(trials[0], type=NUMBER, outcome=outcome, values=tuple(own))


LOWERINGS: dict[type, Callable[..., str]] = {Supposing: _supposing}
