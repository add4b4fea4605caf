"""Compiles a whole game, or one of its tests."""

from collections.abc import Callable

from rulekit.compiler.asks import write_ask
from rulekit.compiler.expressions import lower
from rulekit.compiler.flow import all_statements
from rulekit.compiler.passes import masks, shortcuts, tables
from rulekit.compiler.passes.rewriting import Rewriter
from rulekit.compiler.scripts import Script
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import Writer
from rulekit.engine.endings import Ending, Endings
from rulekit.language.checked import Effect, Expr, Rules, Statement
from rulekit.model.program import Code, Invariant, Program


def _unit(rules: Rules, statements: list[Statement], optimise: bool) -> Unit:
    effects = (found for found in all_statements(statements) if isinstance(found, Effect))
    eliminates = any(effect.name == "eliminate" for effect in effects)
    unit = Unit(rules.layout, _lower_optimised if optimise else lower, optimise, eliminates)
    if optimise:
        unit.rewrite = Rewriter(unit)
    return unit


def _lower_optimised(w: Writer, expr: Expr) -> str:
    if expr.op == "table":
        return tables.lower_table(w, expr)
    return masks.lower(w, expr) or shortcuts.lower(w, expr) or lower(w, expr)


def _score(unit: Unit, rules: Rules) -> Code:
    w, _ = unit.writer(rules)
    rows = [unit.constant(unit.definition(row)[0]) for row in rules.scoring.values()]
    w.emit("points = 0")
    for row in rows:
        w.emit(f"points += {row}(t, seat)")
    w.emit("return points")
    return unit.finish(w, ["seat"])


def _endings(unit: Unit, rules: Rules) -> Endings:
    w, _ = unit.writer(rules)
    for number, ending in enumerate(rules.endings, 1):
        if ending.when:
            w.names[ending.when.parameters[0]] = "mover"
            w.emit(f"if {w.value(ending.when.body)}: return {number}", ending)
    w.emit("return 0")
    described = [
        Ending(
            ending.name,
            ending.when is not None,
            unit.definition(ending.winners)[0] if ending.winners else None,
            bool(ending.winners and ending.winners.parameters[0].used),
        )
        for ending in rules.endings
    ]
    return Endings(described, unit.finish(w, ["mover"]), _score(unit, rules))


def _ending_effects(endings: Endings) -> dict[str, Callable[[Script, Effect], None]]:
    """The statements that may end the game, and so return from the script."""
    possible = any(ending.conditional for ending in endings.endings)

    def check(script: Script, effect: Effect) -> None:
        w = script.w
        if possible:
            mover, conclude = w.atom(effect.args[0]), w.unit.constant(endings.conclude)
            holding = w.unit.constant(endings.first_holding)
            w.emit(f"if {holding}(t, {mover}) and {conclude}(t, ({mover},)): return", effect.at)
            w.cost += 50

    def check_pooled(script: Script, effect: Effect) -> None:
        w = script.w
        if possible:
            movers = f"[pair[0] for pair in {w.value(effect.args[0])}]"
            w.emit(f"if {w.unit.constant(endings.conclude)}(t, {movers}): return", effect.at)

    def end_game(script: Script, effect: Effect) -> None:
        script.w.emit(f"return {script.w.unit.constant(endings.force)}(t)", effect.at)

    return {"check_endings": check, "check_pooled_endings": check_pooled, "end_game": end_game}


def _script(
    unit: Unit, rules: Rules, endings: Endings, statements: list[Statement], *parameters: str
) -> Code:
    script = Script(unit, rules, write_ask, _ending_effects(endings))
    script.write(statements)
    return script.finish(list(parameters), resumable=statements is rules.script)


def compile_game(rules: Rules, optimise: bool = True) -> Program:
    unit = _unit(rules, rules.script, optimise)
    endings = _endings(unit, rules)
    return Program(
        layout=rules.layout,
        span=rules.span,
        lay_out=_script(unit, rules, endings, rules.lay_out),
        run=_script(unit, rules, endings, rules.script),
        scoring={name: unit.definition(row)[0] for name, row in rules.scoring.items()},
        score=endings.score,
        estimate=unit.definition(rules.estimate)[0] if rules.estimate else endings.score,
        invariants=tuple(
            Invariant(name, span, unit.definition(holds)[0])
            for name, (span, holds) in rules.invariants.items()
        ),
        asks=tuple(unit.asks),
        sources=tuple(unit.sources),
    )


def compile_test(rules: Rules, statements: list[Statement]) -> Code:
    """A function of the table and a host, which makes the test's moves and hears its complaints."""
    unit = _unit(rules, statements, optimise=False)
    ends = any(isinstance(s, Effect) and s.name == "end_game" for s in all_statements(statements))
    endings = _endings(unit, rules) if ends else Endings((), len, len)
    return _script(unit, rules, endings, statements, "host")
