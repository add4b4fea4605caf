"""Spells out turns, asks and calls in plainer statements."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rulekit.compiler.actions import action_for
from rulekit.compiler.nodes import Compiled, Invoke, Line, Remark, Template, Wait
from rulekit.compiler.packing import push, unpacked
from rulekit.compiler.passes.remarks import Remarks
from rulekit.compiler.queue import Queue, enqueue
from rulekit.compiler.unit import Unit
from rulekit.language.checked import statements as s
from rulekit.language.checked.statements import Assign, Block, If, Label, Leave, Loop, Statement
from rulekit.language.checked.values import Expr, Local, Located, Logic, constant, read
from rulekit.model.types import FLAG, NUMBER, PLAYER, PLAYERS, list_of
from rulekit.runtime.program import Ask, Offer
from rulekit.runtime.table import DONE, OVER, TURN_ENDED

_WAITING_FOR = {"one": "one", "race": "race", "together": "sealed"}


def _test(at: Located, text: str, *arguments: Expr) -> Expr:
    return Template(FLAG, at, text, arguments)


class Expansion:
    """Of one procedure. It notes whether that may end its caller's turn, or the game."""

    def __init__(self, unit: Unit, queue: Queue, compiled: Mapping[s.Procedure, Compiled]) -> None:
        self._unit, self._queue, self._compiled = unit, queue, compiled
        self.ends_turn = self.ends_game = False
        self._turn: Label | None = None
        self._part = Label()
        self._remarks: Remarks = unit.once("remarks", Remarks)
        self._in_remark = False
        self._turn_ended = Local(FLAG, reassigned=True)

    def procedure(self, procedure: s.Procedure) -> list[Statement]:
        at, body = procedure.at, list[Statement]()
        for part in procedure.parts:
            self._part = part.label
            body += self._all([part])
        if not self.ends_turn:
            return [*body, Line(at, f"return {DONE}")]
        result = Line(at, f"return {TURN_ENDED} if {{}} else {DONE}", (read(self._turn_ended, at),))
        return [Assign(self._turn_ended, constant(False, FLAG, at)), *body, result]

    def _all(self, statements: list[Statement]) -> list[Statement]:
        statements = statements if self._in_remark else self._remarks.set_apart(statements)
        return [plain for statement in statements for plain in self._one(statement)]

    def _one(self, statement: Statement) -> list[Statement]:
        match statement:
            case If():
                branches = [(test, self._all(body)) for test, body in statement.branches]
                return [If(branches, self._all(statement.otherwise))]
            case Block() | Loop():
                return [replace(statement, body=self._all(statement.body))]
            case Remark():
                self._in_remark = True
                remark = Remark(self._all(statement.body))
                self._in_remark = False
                return [remark]
            case s.TakeTurns():
                return [Block(Label(), self._take_turns(statement))]
            case s.Asked():
                return [Block(Label(), self._ask(statement))]
            case s.Run():
                return self._run(statement)
            case s.Enqueue():
                return enqueue(statement)
            case s.Watched(at=at):
                filling = s.Run(at, self._queue.fill, (statement.player,))
                return [Line(at, "t.crossed.append(0)"), statement.statement, *self._run(filling)]
            case s.Drain():
                return self._drain(statement, lambda: self._end_turn(statement.at))
            case s.EndTurn():
                return self._end_turn(statement.at)
            case s.EndGame():
                self.ends_game = True
                return [Line(statement.at, f"end_game(t); return {OVER}")]
        return [statement]

    def _end_turn(self, at: Located) -> list[Statement]:
        if self._turn:
            return [Leave(self._turn)]
        self.ends_turn = True
        return [Assign(self._turn_ended, constant(True, FLAG, at)), Leave(self._part)]

    def _check_endings(self, at: Located, movers: Expr) -> Statement:
        self.ends_game = True
        check = "check_pooled_endings" if movers.type.of else "check_endings"
        return Line(at, f"if {check}(t, {{}}): return {OVER}", (movers,))

    def _invoke(self, run: s.Run, then: list[Statement]) -> list[Statement]:
        """`then` follows if the procedure has ended the turn."""
        callee, status = self._compiled[run.procedure], Local(NUMBER)
        self.ends_game |= callee.ends_game
        steps: list[Statement] = [Invoke(run.at, callee, run.arguments, status)]
        if callee.ends_turn:
            steps.append(If([(_test(run.at, f"{{}} == {TURN_ENDED}", read(status, run.at)), then)]))
        return steps

    def _run(self, run: s.Run) -> list[Statement]:
        if not self._ends_turn(run.procedure):
            return self._invoke(run, [])
        then = self._end_turn(run.at)
        return self._invoke(run, then[:-1] if run.defers_end else then)

    def _ends_turn(self, procedure: s.Procedure | None) -> bool:
        return procedure is not None and self._compiled[procedure].ends_turn

    def _drain(self, drain: s.Drain, end_turn: Callable[[], list[Statement]]) -> list[Statement]:
        run = s.Run(drain.at, self._queue.drain, ())
        then = end_turn() if drain.in_turn and self._ends_turn(run.procedure) else []
        return [If([(_test(drain.at, "t.queue"), self._invoke(run, then))])]

    def _take_turns(self, turns: s.TakeTurns) -> list[Statement]:
        at, outer, turn = turns.at, self._turn, Label()
        turns.player.reassigned = True
        player = read(turns.player, at)
        self._turn = turn
        body = self._all(turns.body)
        self._turn = outer
        ends = (_test(at, "{} is None", player), *([turns.until] if turns.until else []))
        label, played = turns.label, list[Statement]([Block(turn, body)])
        if turns.closing:
            # A `stop` must not get past the closing.
            label, stopped = Label(), Local(FLAG, reassigned=True)
            played = [
                Assign(stopped, constant(True, FLAG, at)),
                Block(turns.label, [*played, Assign(stopped, constant(False, FLAG, at))]),
                *self._all(turns.closing),
                If([(read(stopped, at), [Leave(label)])]),
            ]
        each_turn = [
            If([(Logic(FLAG, at, "or", ends), [Leave(label)])]),
            Line(at, "begin_turn(t, {})", (player,)),
            *played,
            *([self._check_endings(at, player)] if turns.checks_endings else []),
            Assign(turns.player, Template(PLAYER, at, "player_after(t, {})", (player,))),
        ]
        kept = {field: Local(PLAYER) for field in ("t.turn", "t.next_turn")}
        return [
            *(Assign(local, Template(PLAYER, at, field)) for field, local in kept.items()),
            Line(at, "t.next_turn = None"),
            Assign(turns.player, Template(PLAYER, at, "next_player(t, {})", (turns.first,))),
            Loop(at, label, each_turn),
            *(Line(at, f"{field} = {{}}", (read(local, at),)) for field, local in kept.items()),
        ]

    def _described(self, asked: s.Asked) -> Ask:
        tiers: list[tuple[Offer, ...]] = []
        number = segments = 0
        for tier in asked.tiers:
            tiers.append(())
            for offered in tier:
                action = action_for(self._unit, offered.legality)
                tiers[-1] += (Offer(number, action, segments if action.given else None),)
                number, segments = number + 1, segments + bool(action.given)
        ask = Ask(len(self._unit.asks), asked.mode, asked.at.span, asked.if_able, tuple(tiers))
        self._unit.asks.append(ask)
        return ask

    def _ask(self, asked: s.Asked) -> list[Statement]:
        at, ask = asked.at, self._described(asked)
        site, offers = self._unit.constant(ask), [o for tier in asked.tiers for o in tier]
        steps = _handing_over(at, offers)
        given = "t.given" if steps else "NOTHING"
        waits = f"must_wait_for_{_WAITING_FOR[asked.mode]}(t, {site}, {{}}, {given})"
        steps.append(Wait(_test(at, waits, asked.seats)))
        ended = Local(FLAG, reassigned=True)
        end_turn = Assign(ended, constant(True, FLAG, at))
        carried_out = self._carry_out(asked, ask, end_turn)
        run = [offered.procedure for offered in offers]
        run += [self._queue.drain] if asked.drain and asked.drain.in_turn else []
        after: list[Statement] = []
        if any(map(self._ends_turn, run)):
            steps.append(Assign(ended, constant(False, FLAG, at)))
            after = [If([(read(ended, at), self._end_turn(at))])]
        if asked.mode == "together":
            movers, seat = Local(PLAYERS), Local(PLAYER)
            unsealed = If([(_test(at, f"unseal(t, {site}, {{}})", read(seat, at)), carried_out)])
            steps.append(Assign(movers, Template(PLAYERS, at, "sealers(t)")))
            moved: Expr = read(movers, at)
            moves: list[Statement] = [Loop(at, Label(), [unsealed], seat, read(movers, at))]
            moves += self._drain(asked.drain, lambda: [end_turn]) if asked.drain else []
        else:
            movers, moved = Local(PLAYER), _test(at, "t.answer")
            moves = [Assign(movers, Template(PLAYER, at, "t.mover")), *carried_out]
        if asked.checks_endings:
            moves.append(self._check_endings(at, read(movers, at)))
        if asked.mode == "one" and not asked.if_able and not self._unit.eliminates:
            return steps + moves + after
        nobody_moved: list[Statement] = [Leave(asked.else_leave)] if asked.else_leave else []
        return [*steps, If([(moved, moves + after)], nobody_moved)]

    def _carry_out(self, asked: s.Asked, ask: Ask, end_turn: Statement) -> list[Statement]:
        at, branches = asked.at, list[tuple[Expr, list[Statement]]]()
        for offer, offered in zip(ask.offers, (o for t in asked.tiers for o in t), strict=True):
            action, known = offer.action, self._unit.constant(offer)
            played = Line(
                at, f"if t.observer: t.observer.played(t, {self._unit.constant(ask)}, {known})"
            )
            given = unpacked(f"given_to({known}, t.given)", action.given)
            chosen = list(unpacked("t.answer", action.kinds, 1))
            is_it = _test(at, f"t.answer[0] == {offer.number}")
            if offered.procedure is None:
                into = [offered.into] if offered.into else []
                kept = [Assign(local, Template(local.type, at, chosen[0])) for local in into]
                branches.append((is_it, [played, *kept]))
                continue
            mover, *parameters = offered.procedure.parameters
            texts = [*given, *chosen[len(chosen) + len(action.given) - len(parameters) :]]
            arguments = [
                Template(local.type, at, text)
                for local, text in zip([mover, *parameters], ["t.mover", *texts], strict=True)
            ]
            run = s.Run(at, offered.procedure, tuple(arguments))
            branches.append((is_it, [played, *self._invoke(run, [end_turn])]))
            if action.seen_by != "everyone":
                branches[-1][1].append(Line(at, "if t.observer: t.observer.secret_done()"))
        *others, (_, last) = branches
        return [If(others, last)] if others else last


def _handing_over(at: Located, offers: list[s.Offered]) -> list[Statement]:
    """Fills the table's `given`, with a list of words for each action that takes any."""
    steps: list[Statement] = []
    for offered in offers:
        if offered.arguments:
            words = Local(list_of(NUMBER))
            steps.append(Assign(words, Template(words.type, at, "[]")))
            for value in offered.arguments:
                steps.append(Line(at, push("{}", "{}", value.type), (read(words, at), value)))
            steps.append(Line(at, "put(t.given, {})", (read(words, at),)))
    return [Line(at, "t.given.clear()"), Block(Label(), steps)] if steps else []
