"""Lowers an ask: getting the answers, and carrying out the moves."""

from functools import partial

from rulekit.compiler.facts import has_no_repeats
from rulekit.compiler.offers import OfferPlan, compile_offer, write_draw_from_list
from rulekit.compiler.passes.drawing import write_draw, write_tier_draw
from rulekit.compiler.scripts import Script
from rulekit.compiler.unit import Unit
from rulekit.compiler.writer import tuple_of
from rulekit.language.checked import (
    Asked,
    Assign,
    Chosen,
    Effect,
    Expr,
    If,
    Label,
    Local,
    Loop,
    Offered,
    Statement,
    constant,
    read,
)
from rulekit.model import limits, types
from rulekit.model.program import Ask
from rulekit.model.types import Type


def _described(unit: Unit, asked: Asked) -> tuple[Ask, list[OfferPlan]]:
    if asked not in unit.cache:
        given = [assignment.local for assignment in asked.given]
        ask = Ask(asked.mode, asked.at.span, asked.if_able, tuple(local.type for local in given))
        plans: list[OfferPlan] = []
        for tier in asked.tiers:
            ask.tiers += (tuple(range(len(plans), len(plans) + len(tier))),)
            plans += [
                OfferPlan(unit, offered, given, n) for n, offered in enumerate(tier, len(plans))
            ]
        draw = write_draw if unit.optimise else write_draw_from_list
        ask.offers = tuple(compile_offer(plan, draw) for plan in plans)
        unit.asks.append(ask)
        unit.cache[asked] = ask, plans
    described: tuple[Ask, list[OfferPlan]] = unit.cache[asked]
    return described


def write_ask(script: Script, asked: Asked) -> None:
    w, at = script.w, asked.at
    ask = _described(w.unit, asked)[0]
    for assignment in asked.given:
        script.statement(assignment)
    given = tuple_of([w.names[assignment.local] for assignment in asked.given])
    if asked.mode == "one":
        script.statement(Assign(asked.mover, asked.seats))
        seats = f"({w.names[asked.mover]},)"
    else:
        seats = w.atom(asked.seats)
    # The answer is never kept across another ask, so no sample has to look inside it.
    answer = Local(types.UNKNOWN)
    name, resumed = w.declare(answer), script.new_block()
    if w.playout:
        with w.block("if moves < random_until"):
            draw = {"one": _draw_one, "together": _draw_sealed, "race": _draw_in_race}[asked.mode]
            draw(script, asked, name, seats, given)
    waits = f"wait(t, {w.unit.constant(ask)}, {seats}, {given})"
    with w.block(f"elif {waits}" if w.playout else f"if {waits}", at):
        ask.frame = script.suspend(w.unit.asks.index(ask) + 1, resumed, name)
    with w.block("else"):
        w.emit(f"{name} = None")
    script.start(resumed)
    got = read(answer, at)
    moves = (
        _sealed_moves(w.unit, asked, ask, got)
        if asked.mode == "together"
        else _one_move(asked, ask, got)
    )
    if asked.mode == "one" and not asked.if_able and not w.unit.eliminates:
        script.write(moves + asked.after)
    else:
        script.write([If([(got, moves + asked.after)], asked.nobody_moved)])


def _draw_for_mover(script: Script, asked: Asked, answer: str, given: str) -> None:
    """Sets `answer` to a random legal one, or to None if the mover may be skipped."""
    w, seat = script.w, script.w.names[asked.mover]
    ask, plans = _described(w.unit, asked)
    site = w.unit.constant(ask)
    if w.unit.optimise:
        w.emit(f"{answer} = None")
        for number, tier in enumerate(ask.tiers):
            write = partial(write_tier_draw, w, [plans[n] for n in tier], answer)
            if number:
                with w.block(f"if not {answer}"):
                    write()
            else:
                write()
    else:
        w.emit(f"{answer} = draw(t, {site}, {seat}, {given})", asked.at)
    if not ask.if_able:
        w.emit(f"if not {answer}: no_legal_move({site}, {seat})", asked.at)


def _count_moves(script: Script, count: str, only_if: str = "") -> None:
    counting = f"moves += {count}; t.fuel = {limits.STEPS_BETWEEN_MOVES}"
    script.w.emit(f"if {only_if}: {counting}" if only_if else counting)


def _draw_one(script: Script, asked: Asked, answer: str, _seats: str, given: str) -> None:
    w = script.w
    if w.unit.eliminates:
        w.emit(f"{answer} = None")
        with w.block(f"if {w.names[asked.mover]} in t.players"):
            _draw_for_mover(script, asked, answer, given)
    else:
        _draw_for_mover(script, asked, answer, given)
    _count_moves(script, "1", answer * (asked.if_able or w.unit.eliminates))


def _draw_sealed(script: Script, asked: Asked, sealed: str, seats: str, given: str) -> None:
    w, answer = script.w, script.w.fresh()
    w.emit(f"{sealed} = []")
    with w.block(f"for {w.declare(asked.mover)} in t.players"):
        if asked.seats.op != "players":
            w.emit(f"if {w.names[asked.mover]} not in {seats}: continue")
        _draw_for_mover(script, asked, answer, given)
        w.emit(f"if {answer}: {sealed}.append(({w.names[asked.mover]}, {answer}))")
    del w.names[asked.mover]
    _count_moves(script, f"len({sealed})", sealed)


def _draw_in_race(script: Script, asked: Asked, answer: str, seats: str, given: str) -> None:
    site = script.w.unit.constant(_described(script.w.unit, asked)[0])
    script.w.emit(f"{answer} = draw_in_race(t, {site}, {seats}, {given})", asked.at)
    _count_moves(script, "1", answer)


def _part(whole: Expr, index: int, kind: Type = types.UNKNOWN) -> Expr:
    return Expr("part", kind, whole.at, (whole,), index)


def _unpacked(offered: Offered, answer: Expr) -> list[Statement]:
    choices = enumerate(offered.choices, 1)
    return [Assign(choice.local, _part(answer, n, choice.local.type)) for n, choice in choices]


def _played(asked: Asked, ask: Ask, answer: Expr) -> Effect:
    return Effect("played", asked.at, (read(asked.mover, asked.at), answer), ask)


def _carry_out(asked: Asked, ask: Ask, answer: Expr) -> list[Statement]:
    offers = [offered for tier in asked.tiers for offered in tier]
    *others, last = [_unpacked(offered, answer) + offered.body for offered in offers]
    numbers = [constant(number, types.NUMBER, asked.at) for number in range(len(others))]
    tests = [Expr("equal", types.FLAG, asked.at, (_part(answer, 0), n), True) for n in numbers]
    return [_played(asked, ask, answer), If(list(zip(tests, others, strict=True)), last)]


def _one_move(asked: Asked, ask: Ask, answer: Expr) -> list[Statement]:
    steps: list[Statement] = []
    if asked.mode == "race":
        steps, answer = [Assign(asked.mover, _part(answer, 0, types.PLAYER))], _part(answer, 1)
    steps += _carry_out(asked, ask, answer)
    if asked.checks_endings:
        steps.append(Effect("check_endings", asked.at, (read(asked.mover, asked.at),)))
    return steps


def _sealed_moves(unit: Unit, asked: Asked, ask: Ask, sealed: Expr) -> list[Statement]:
    at, pair = asked.at, Local(types.UNKNOWN)
    mover, answer = read(asked.mover, at), _part(read(pair, at), 1)
    each: list[Statement] = [Assign(asked.mover, _part(read(pair, at), 0, types.PLAYER))]
    lapse: list[Statement] = [Effect("lapsed", at, (mover,))]
    only = _described(unit, asked)[1][0]
    if unit.optimise and len(ask.offers) == 1 and (legal := _legality(unit, only, mover)):
        carried_out = [_played(asked, ask, answer), *only.offered.body]
        each += [*_unpacked(only.offered, answer), If([(legal, carried_out)], lapse)]
    else:
        given = tuple(read(assignment.local, at) for assignment in asked.given)
        legal = Expr("still_legal", types.FLAG, at, (mover, answer, *given), ask)
        each.append(If([(legal, _carry_out(asked, ask, answer))], lapse))
    steps: list[Statement] = [Loop(at, Label(), each, pair, sealed)]
    if asked.checks_endings:
        steps.append(Effect("check_pooled_endings", at, (sealed,)))
    return steps


def _legality(unit: Unit, plan: OfferPlan, mover: Expr) -> Expr | None:
    """The engine's `is_legal` as a condition, where no set has to count repeated candidates."""
    choices, at = plan.offered.choices, mover.at
    if any(choice.sizes and not has_no_repeats(choice.candidates) for choice in choices):
        return None
    tests = [
        Expr("in", types.FLAG, at, (mover, Expr("players", types.PLAYERS, at)))
    ] * unit.eliminates
    for level, requirements in enumerate(plan.levels):
        tests += [condition for _, condition in requirements]
        tests += _among_candidates(choices[level]) if level < len(choices) else []
    return Expr("and", types.FLAG, at, (constant(True, types.FLAG, at), *tests))


def _among_candidates(choice: Chosen) -> list[Expr]:
    at, value = choice.at, read(choice.local, choice.at)
    if choice.sizes is None:
        return [Expr("in", types.FLAG, at, (value, choice.candidates))]
    return [Expr("is_set_of", types.FLAG, at, (value, choice.candidates, *choice.sizes))]
