"""Compiles a whole game, or one of its tests."""

from collections.abc import Callable
from functools import lru_cache

from rulekit.compiler.asks import write_ask
from rulekit.compiler.expressions import lower
from rulekit.compiler.flow import all_statements
from rulekit.compiler.passes import masks, shortcuts, tables
from rulekit.compiler.passes.rewriting import Rewriter
from rulekit.compiler.scripts import Script
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import Writer, tuple_of
from rulekit.engine.endings import Ending, Endings
from rulekit.language import checked
from rulekit.language.checked import Asked, Assign, Effect, Expr, Rules, Statement
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.program import Code, Invariant, Program

_LARGEST_INLINED_ENDINGS = 60
_VARYING = {"shuffle", "roll", "plugin", "end_game", "check_endings"}


def _effects(statements: list[Statement]) -> set[str]:
    return {found.name for found in all_statements(statements) if isinstance(found, Effect)}


def _unit(rules: Rules, optimise: bool) -> Unit:
    lowering = _lower_optimised if optimise else lower
    closing = [statement for ending in rules.endings for statement in ending.body]
    unit = Unit(rules.layout, lowering, optimise, _effects(rules.script + closing))
    if optimise:
        unit.rewrite = Rewriter(unit)
    return unit


def _lower_optimised(w: Writer, expr: Expr) -> str:
    if expr.op == "table":
        return tables.lower_table(w, expr)
    return masks.lower(w, expr) or shortcuts.lower(w, expr) or lower(w, expr)


def _score(unit: Unit, rules: Rules) -> Code:
    w, _ = unit.writer(rules)
    w.emit("points = 0")
    for row in rules.scoring.values():
        w.names[row.parameters[0]] = "seat"
        w.emit(f"points += {w.value(row.body)}")
    w.emit("return points")
    return unit.finish(w, ["seat"])


def _write_endings(w: Writer, rules: Rules, mover: str, then: str) -> None:
    """`then` is what to do with the number of an ending that holds."""
    for number, ending in enumerate(rules.endings, 1):
        if ending.when:
            w.names[ending.when.parameters[0]] = mover
            w.emit(f"if {w.value(ending.when.body)}: {then.format(number)}", ending)


def _closing(unit: Unit, ending: checked.Ending) -> Code:
    script = Script(unit, ending, write_ask, {})
    script.w.names[ending.player] = "mover"
    script.write(ending.body)
    return script.finish(["mover"])


def _endings(unit: Unit, rules: Rules, score: Code) -> Endings:
    w, _ = unit.writer(rules)
    _write_endings(w, rules, "mover", "return {}")
    w.emit("return 0")
    first_holding = unit.finish(w, ["mover"])
    unit.cache["cost of endings"] = w.cost
    w, _ = unit.writer(rules)
    seats = range(unit.layout.players)
    each = [f"{unit.constant(score)}(t, {seat})" if rules.scoring else "0" for seat in seats]
    w.emit(f"return {tuple_of(each)}")
    described = [
        Ending(
            ending.name,
            ending.when is not None,
            unit.definition(ending.winners)[0] if ending.winners else None,
            ending.player.used or bool(ending.winners and ending.winners.parameters[0].used),
            _closing(unit, ending) if ending.body else None,
        )
        for ending in rules.endings
    ]
    return Endings(described, first_holding, unit.finish(w, []))


def _ending_effects(rules: Rules, endings: Endings) -> dict[str, Callable[[Script, Effect], None]]:
    """The statements that may end the game, and so return from the script."""
    conditions = [ending.when.body for ending in rules.endings if ending.when]

    def check(script: Script, effect: Effect) -> None:
        w = script.w
        if not conditions:
            return
        mover, end = w.atom(effect.args[0]), w.unit.constant(endings.end)
        parts = [w.unit.rewrite(condition) for condition in conditions]
        if w.playout and sum(1 for part in parts for _ in part.walk()) < _LARGEST_INLINED_ENDINGS:
            _write_endings(w, rules, mover, f"return {end}(t, {{}}, {mover})")
        else:
            number = w.store(f"{w.unit.constant(endings.first_holding)}(t, {mover})", effect.at)
            w.emit(f"if {number}: return {end}(t, {number}, {mover})", effect.at)
            w.cost += w.unit.cache["cost of endings"]

    def check_pooled(script: Script, effect: Effect) -> None:
        w = script.w
        if conditions:
            movers = f"[pair[0] for pair in {w.value(effect.args[0])}]"
            w.emit(f"if {w.unit.constant(endings.conclude)}(t, {movers}): return", effect.at)

    def end_game(script: Script, effect: Effect) -> None:
        script.w.emit(f"return {script.w.unit.constant(endings.force)}(t)", effect.at)

    return {"check_endings": check, "check_pooled_endings": check_pooled, "end_game": end_game}


def _unvarying(script: list[Statement]) -> int:
    """How many statements at the start do the same in every game, and leave no value behind."""
    for count, statement in enumerate(script):
        asks = any(isinstance(inner, Asked) for inner in all_statements([statement]))
        if asks or isinstance(statement, Assign) or _effects([statement]) & _VARYING:
            return count
    return 0


def compile_game(rules: Rules, optimise: bool = True) -> Program:
    unit = _unit(rules, optimise)
    score = _score(unit, rules)
    ending_effects = _ending_effects(rules, _endings(unit, rules, score))

    def compiled(statements: list[Statement], playout: bool = False, opening: str = "") -> Code:
        script = Script(unit, rules, write_ask, ending_effects)
        script.w.playout = playout
        if opening:
            script.w.emit(opening)
        script.write(statements)
        return script.finish(["random_until"] * playout)

    first = _unvarying(rules.script) if optimise else 0
    prepare = compiled(rules.script[:first])
    run = compiled(rules.script[first:], opening=f"{unit.constant(prepare)}(t)")
    program = Program(
        layout=rules.layout,
        span=rules.span,
        lay_out=compiled(rules.lay_out),
        prepare=prepare,
        run=run,
        make_play_on=unit.later(lambda: compiled(rules.script[first:], playout=True)),
        scoring={name: unit.definition(row)[0] for name, row in rules.scoring.items()},
        score=score,
        make_estimate=unit.later(
            lambda: unit.definition(rules.estimate)[0] if rules.estimate else score
        ),
        invariants=tuple(
            Invariant(name, span, unit.definition(holds)[0])
            for name, (span, holds) in rules.invariants.items()
        ),
        asks=tuple(unit.asks),
        sources=unit.sources,
        uses_masks=unit.uses_masks,
    )
    # Tables keep masks only if the program reads them, so what is compiled later must not start to.
    unit.may_use_masks = unit.uses_masks
    return program


@lru_cache(maxsize=8)
def _test_unit(rules: Rules) -> Unit:
    """A game's tests share one, and so each definition is compiled for them once."""
    return _unit(rules, optimise=False)


def compile_test(rules: Rules, statements: list[Statement]) -> Code:
    """A function of the table and a host, which makes the test's moves and hears its complaints."""
    unit = _test_unit(rules)
    for statement in () if unit.eliminates else all_statements(statements):
        if isinstance(statement, Effect) and statement.name == "eliminate":
            message = "no rule of this game eliminates a player, so a test cannot"
            raise RuleError([Diagnostic("misplaced-statement", message, statement.at.span)])
    ends = "end_game" in _effects(statements)
    more = _ending_effects(rules, _endings(unit, rules, _score(unit, rules))) if ends else {}
    script = Script(unit, rules, write_ask, more)
    script.write(statements)
    return script.finish(["host"])
