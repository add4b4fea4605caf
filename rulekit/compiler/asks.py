"""Lowers an ask: getting the answers, and carrying out the moves."""

from rulekit.compiler.offers import OfferPlan, compile_offer, write_draw_from_list
from rulekit.compiler.passes.drawing import write_draw
from rulekit.compiler.scripts import Script
from rulekit.compiler.writer import tuple_of
from rulekit.language.checked import (
    Asked,
    Assign,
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


def _describe(script: Script, asked: Asked) -> Ask:
    given = [assignment.local for assignment in asked.given]
    ask = Ask(asked.mode, asked.at.span, asked.if_able, tuple(local.type for local in given))
    draw = write_draw if script.w.unit.optimise else write_draw_from_list
    for tier in asked.tiers:
        ask.tiers += (tuple(range(len(ask.offers), len(ask.offers) + len(tier))),)
        for offered in tier:
            plan = OfferPlan(script.w.unit, offered, given, len(ask.offers))
            ask.offers += (compile_offer(plan, draw),)
    script.w.unit.asks.append(ask)
    return ask


def write_ask(script: Script, asked: Asked) -> None:
    w, at = script.w, asked.at
    ask = _describe(script, asked)
    site = w.unit.constant(ask)
    for assignment in asked.given:
        script.statement(assignment)
    values = [w.names[assignment.local] for assignment in asked.given]
    given = tuple_of(values)
    if asked.mode == "one":
        script.statement(Assign(asked.mover, asked.seats))
        seats = f"({w.names[asked.mover]},)"
    else:
        seats = w.atom(asked.seats)
    # The answer is never kept across another ask, so no sample has to look inside it.
    answer = Local(types.UNKNOWN)
    name, resumed = w.declare(answer), script.new_block()
    with w.block("if t.move_count < random_until"):
        if asked.mode == "one":
            _draw_one(script, ask, name, w.names[asked.mover], values, asked)
        else:
            drawing = "draw_sealed" if asked.mode == "together" else "draw_in_race"
            w.emit(f"{name} = {drawing}(t, {site}, {seats}, {given})", at)
    with w.block(f"elif wait(t, {site}, {seats}, {given})", at):
        ask.frame = script.suspend(resumed, name)
    with w.block("else"):
        w.emit(f"{name} = None")
    script.start(resumed)
    got = read(answer, at)
    moves = (
        _sealed_moves(asked, ask, got) if asked.mode == "together" else _one_move(asked, ask, got)
    )
    always = asked.mode == "one" and not asked.if_able and not w.unit.eliminates
    script.write(
        moves + asked.after if always else [If([(got, moves + asked.after)], asked.nobody_moved)]
    )


def _draw_one(
    script: Script, ask: Ask, answer: str, seat: str, values: list[str], asked: Asked
) -> None:
    w = script.w
    site = w.unit.constant(ask)
    if all(len(tier) == 1 for tier in ask.tiers):
        arguments = ", ".join(["t", seat, *values])
        drawn = " or ".join(f"{w.unit.constant(offer.draw)}({arguments})" for offer in ask.offers)
    else:
        drawn = f"draw(t, {site}, {seat}, {tuple_of(values)})"
    still_in = f"{seat} in t.players" if w.unit.eliminates else ""
    w.emit(f"{answer} = {still_in} and ({drawn})" if still_in else f"{answer} = {drawn}", asked.at)
    with w.block(f"if {answer}"):
        w.emit("t.move_count += 1")
        w.emit(f"t.fuel = {limits.STEPS_BETWEEN_MOVES}")
    if not ask.if_able:
        w.emit(f"elif {still_in or True}: no_legal_move({site}, {seat})", asked.at)


def _part(whole: Expr, index: int, kind: Type = types.UNKNOWN) -> Expr:
    return Expr("part", kind, whole.at, (whole,), index)


def _carry_out(asked: Asked, ask: Ask, answer: Expr) -> list[Statement]:
    def unpacked(offered: Offered) -> list[Statement]:
        choices = enumerate(offered.choices, 1)
        return [
            *(Assign(c.local, _part(answer, n, c.local.type)) for n, c in choices),
            *offered.body,
        ]

    *others, last = [offered for tier in asked.tiers for offered in tier]
    numbers = [constant(number, types.NUMBER, asked.at) for number in range(len(others))]
    tests = [Expr("equal", types.FLAG, asked.at, (_part(answer, 0), n), True) for n in numbers]
    played = Effect("played", asked.at, (read(asked.mover, asked.at), answer), ask)
    return [played, If(list(zip(tests, map(unpacked, others), strict=True)), unpacked(last))]


def _one_move(asked: Asked, ask: Ask, answer: Expr) -> list[Statement]:
    steps: list[Statement] = []
    if asked.mode == "race":
        steps, answer = [Assign(asked.mover, _part(answer, 0, types.PLAYER))], _part(answer, 1)
    steps += _carry_out(asked, ask, answer)
    if asked.checks_endings:
        steps.append(Effect("check_endings", asked.at, (read(asked.mover, asked.at),)))
    return steps


def _sealed_moves(asked: Asked, ask: Ask, sealed: Expr) -> list[Statement]:
    at, pair = asked.at, Local(types.UNKNOWN)
    mover, answer = read(asked.mover, at), _part(read(pair, at), 1)
    given = tuple(read(assignment.local, at) for assignment in asked.given)
    legal = Expr("still_legal", types.FLAG, at, (mover, answer, *given), ask)
    each: list[Statement] = [
        Assign(asked.mover, _part(read(pair, at), 0, types.PLAYER)),
        If([(legal, _carry_out(asked, ask, answer))], [Effect("lapsed", at, (mover,))]),
    ]
    steps: list[Statement] = [Loop(at, Label(), each, pair, sealed)]
    if asked.checks_endings:
        steps.append(Effect("check_pooled_endings", at, (sealed,)))
    return steps
