"""One seeded game of random moves. A seed gives the same moves whether or not it is watched."""

from collections.abc import Callable

from rulekit.analysis.obstacles import obstacles
from rulekit.api.examples import Reached, check_table
from rulekit.engine import driver
from rulekit.engine.announcements import prompt_after
from rulekit.engine.answers import decode_answer
from rulekit.engine.notation.moves import Describer
from rulekit.engine.notation.phrases import Words
from rulekit.engine.observer import Observer
from rulekit.engine.random_play import as_word, seed_word
from rulekit.engine.rules_run import rules_run, watch_rules
from rulekit.engine.runner import run
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.model.functions import Fault
from rulekit.runtime import trials
from rulekit.runtime.asks import NoLegalMove
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table, refuel

# Listing is done natively if it takes long, and so counts for less than a watched move's steps.
_LISTING_STEPS_IN_A_MOVE = 30_000
_STEPS_FOR_A_LISTED_MOVE = 200

Inspection = Callable[["Trial"], None]


class Trial:
    """Watched play is slower, but it runs `say`, keeps memory, lists the legal moves, and notes
    each move in `moves`.

    `spent` measures the work done in moves, and is the same on every machine. `dearest` is the
    most steps that listing has taken.
    """

    def __init__(self, program: Program, seed: int, watched: bool = False) -> None:
        self.program, self.seed = program, seed
        self.table = Table(program)
        self.moves: list[tuple[int, str]] = []
        self.faults: tuple[Diagnostic, ...] = ()
        self._watched = watched
        self._begun = False
        self._number = seed % trials.MOVES_BETWEEN_SCORES
        self._notes = trials.Notes(program)
        self._listing = self.dearest = 0

    @property
    def spent(self) -> int:
        return trials.spent(self.table) + self._listing // _LISTING_STEPS_IN_A_MOVE

    @property
    def going(self) -> bool:
        return not self.table.over and not self.faults

    def play(
        self,
        budget: int,
        inspect: Inspection | None = None,
        moves: int = limits.MOVES_IN_A_GAME,
        reached: Reached | None = None,
    ) -> None:
        """Goes on to the end, a fault or either limit.

        `inspect` sees each sound position of a watched game. `reached` takes in what comes up.
        """
        names, notes = self.program.action_names, self._notes
        # Only the actions that have no count yet are looked for.
        notes.actions = [int(reached is None or name in reached.actions) for name in names]
        try:
            if not self._begun:
                self._begin(inspect)
            if self._watched:
                while self.going and self.table.move_count < moves and self.spent < budget:
                    self._watch_move()
                    self._check(inspect)
            elif self.going:
                self._play_unwatched(as_word(budget), moves)
        except Fault as fault:
            self.faults = self._explained(fault)
        except RuleError as error:
            self.faults = error.diagnostics
        refuel(self.table)
        if reached:
            reached.actions.update(
                n for n, count in zip(names, notes.actions, strict=True) if count
            )
            reached.rules |= rules_run(self.table)
            if outcome := self.table.outcome:
                reached.endings.add(outcome.ending)

    def _explained(self, fault: Fault) -> tuple[Diagnostic, ...]:
        if isinstance(fault, NoLegalMove):
            reasons = obstacles(self.table, fault.ask, fault.seat, fault.given)
            fault.help = "\n".join([*reasons, fault.help])
        elif self._notes.scoring:
            reason = "Bots work out scores and estimates at any point in a game."
            fault.help = f"{fault.help}\n{reason}".strip()
        return driver.rule_error(fault, self.program.span).diagnostics

    def _begin(self, inspect: Inspection | None) -> None:
        self._begun = True
        table = self.table = driver.opening(self.program)
        table.observer = Observer(table) if self._watched else None
        watch_rules(table)
        table.seed = seed_word("trial", self.seed)
        self.program.prepare(table)
        self.program.run(table)
        self._check(inspect)

    def _play_unwatched(self, budget: int, moves: int) -> None:
        while run(trials.play_trial, (self.table, self._notes), self._number, budget, moves):
            pass
        if self.table.over:
            check_table(self.program, self.table)

    def _watch_move(self) -> None:
        table = self.table
        seat = trials.choose_for_trial(table, self._number)
        describer = Describer(table, seat)
        answer = decode_answer(table, describer.question.ask, table.answer)
        refuel(table)
        text = str(describer.ranked(answer)[1])
        for made in range(1, len(answer)):
            # A prompt's mistakes would otherwise show only at a real table.
            prompt_after(Words(table.layout, seat), describer.question, answer[:made])
        self.moves.append((seat, text))
        driver.answer(table, seat, answer, text)

    def _check(self, inspect: Inspection | None) -> None:
        table = self.table
        trials.check_position(table, self._notes, self._number)
        if table.over or not table.move_count:
            check_table(self.program, table)
        if self._watched:
            self._list_moves()
        if inspect:
            inspect(self)

    def _list_moves(self) -> None:
        table = self.table.unobserved_copy()
        count = run(trials.list_all_moves, (table,))
        steps = table.work - self.table.work
        self._listing += steps + count * _STEPS_FOR_A_LISTED_MOVE
        self.dearest = max(self.dearest, steps)
