"""One seeded game of random moves. A seed gives the same moves whether or not it is watched."""

from collections.abc import Callable

from rulekit.analysis.obstacles import obstacles
from rulekit.api.examples import check_table
from rulekit.engine import asking, driver
from rulekit.engine.chance import Chance
from rulekit.engine.notation.moves import Describer
from rulekit.engine.observer import Observer
from rulekit.engine.table import Table
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.model.program import Answer, Program

# A move counts once more for each so many steps that its rules take.
_STEPS_IN_A_MOVE = 2_500
_MOVES_BETWEEN_SCORES = 16

Inspection = Callable[["Trial"], None]


class Trial:
    """Watched play is slower, but it runs `say`, keeps memory and notes each move in `moves`.

    `spent` measures the work done in moves, and is the same on every machine.
    """

    def __init__(self, program: Program, seed: int, watched: bool = False) -> None:
        self.program, self.seed = program, seed
        self.table = Table(program.layout)
        self.moves: list[tuple[int, str]] = []
        self.faults: tuple[Diagnostic, ...] = ()
        self._watched = watched
        self._begun = False
        self._steps = 0

    @property
    def spent(self) -> int:
        setup = 1 + len(self.program.layout.pieces) // 20
        return setup + self.table.move_count + self._steps // _STEPS_IN_A_MOVE

    @property
    def going(self) -> bool:
        return self.table.outcome is None and not self.faults

    def play(self, budget: int, inspect: Inspection, moves: int = limits.MOVES_IN_A_GAME) -> None:
        """Goes on to the end, a fault or either limit. `inspect` sees each sound position."""
        try:
            if not self._begun:
                self._begin()
                self._check(inspect)
            while self.going and self.table.move_count < moves and self.spent < budget:
                self._move()
                self._check(inspect)
        except Fault as fault:
            if isinstance(fault, asking.NoLegalMove) and fault.given is not None:
                reasons = obstacles(self.table, fault.ask, fault.seat, fault.given)
                fault.help = "\n".join([*reasons, fault.help])
            self.faults = driver.rule_error(fault, self.program.span).diagnostics
        except RuleError as error:
            self.faults = error.diagnostics
        self._refuel()

    def _begin(self) -> None:
        self._begun = True
        table = self.table = driver.opening(self.program)
        table.observer = Observer(table) if self._watched else None
        table.chance = Chance.seeded("trial", self.seed)
        table.random = table.chance.random
        self.program.run(table)

    def _refuel(self) -> None:
        self._steps += limits.STEPS_BETWEEN_MOVES - self.table.fuel
        self.table.fuel = limits.STEPS_BETWEEN_MOVES

    def _move(self) -> None:
        table = self.table
        assert table.asking is not None
        waiting = table.asking.waiting
        seat = waiting[int(table.random() * len(waiting))] if len(waiting) > 1 else waiting[0]
        answer, text = self._draw(seat), ""
        self._refuel()
        if self._watched:
            text = str(Describer(table, seat).ranked(answer)[1])
            self.moves.append((seat, text))
        driver.answer(self.program, table, seat, answer, text)

    def _draw(self, seat: int) -> Answer:
        """Even seeds pick an action first, so that one with many moves hides no other."""
        table = self.table
        assert table.asking is not None
        ask, _, given, _ = table.asking
        if self.seed % 2 == 0:
            for tier in ask.tiers:
                for number in table.chance.shuffled(tier) if len(tier) > 1 else tier:
                    answer: Answer | None = ask.offers[number].draw(table, seat, *given)
                    if answer:
                        return answer
        return asking.draw(table, ask, seat, given) or asking.no_legal_move(ask, seat)

    def _check(self, inspect: Inspection) -> None:
        self._refuel()
        check_table(self.program, self.table)
        # The stride shifts with the seed, so that every move number has its turn.
        if (self.table.move_count + self.seed) % _MOVES_BETWEEN_SCORES == 0:
            self._check_scores()
        self._refuel()
        inspect(self)

    def _check_scores(self) -> None:
        program, table = self.program, self.table
        try:
            for rule in dict.fromkeys((program.score, program.estimate)):
                for seat in range(program.layout.players):
                    self._refuel()
                    rule(table, seat)
        except Fault as fault:
            reason = "Bots work out scores and estimates at any point in a game."
            told = Fault(fault.code, fault.message, f"{fault.help}\n{reason}".strip())
            raise told.with_traceback(fault.__traceback__) from None
