"""Plays one numbered game of a study, and notes what its result does not tell."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from time import perf_counter

from rulekit.analysis.study.accounts import Account, lists_in, read_account
from rulekit.analysis.study.plan import MOST_SIDES, Plan
from rulekit.analysis.study.table_chance import TableChance, blind_picks
from rulekit.api import Game, State, program_for, table_of, understand
from rulekit.api.game import begin_match
from rulekit.api.state import play_with_chance
from rulekit.bots import chance_for, next_to_move, seat_bot
from rulekit.bots.choices import moves_to_choose_from
from rulekit.engine import driver
from rulekit.engine.answers import decode_answer, encode_answer
from rulekit.engine.notation.moves import Describer
from rulekit.engine.random_play import as_word, seed_word
from rulekit.engine.runner import Stride, run
from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.runtime.hashes import reseed
from rulekit.runtime.playouts import Results
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table
from rulekit.runtime.trials import (
    Notes,
    choose_for_study,
    has_leaders,
    leaders,
    note_end,
    note_move,
    play_study,
    study_games,
)
from rulekit.runtime.words import Word, put

_MOST_SNAPSHOTS = 128
_prepared = lru_cache(maxsize=MOST_SIDES)(driver.prepared)


def _seed_of_moves(plan: Plan, number: int) -> int:
    return seed_word("moves", plan.seed_of(number))


def _opening(program: Program, barred: Sequence[int]) -> Table:
    table = _prepared(program).unobserved_copy()
    table.barred[:] = barred
    return table


def accounts_of(
    plan: Plan, game: Game, numbers: range, barred: Sequence[int] = ()
) -> Iterator[Account]:
    """Plays many random games at a time. A long or faulty one, or one of bots, is a `Match`."""
    program, stride = program_for(game, plan.players), Stride(4)
    while numbers:
        results = Results()
        if plan.bots == ("random",):
            seeds, began = [_seed_of_moves(plan, n) for n in numbers[: stride.size]], perf_counter()
            with suppress(Fault):
                records = _opening(program, barred), Notes(program), results
                run(study_games, records, seeds, as_word(plan.max_moves))
            stride.took(perf_counter() - began)
        accounts = [read_account(program, plan.seats, words) for words in lists_in(results.words)]
        if not accounts:
            match = Match(plan, game, numbers[0], barred)
            match.play()
            accounts = [match.account]
        numbers = numbers[len(accounts) :]
        yield from accounts


class Match:
    """After `play`, `table` is the last position. `state` is there only if it was observed."""

    table: Table

    def __init__(self, plan: Plan, game: Game, number: int, barred: Sequence[int] = ()) -> None:
        self.seats, self._barred = plan.seats_in(number), barred
        self.state: State | None = None
        self._game, self._program = game, program_for(game, plan.players)
        self._seed, self._max_moves = plan.seed_of(number), as_word(plan.max_moves)
        self._word = _seed_of_moves(plan, number)
        self.notes = Notes(self._program)
        self._snapshots: list[Table] = []
        self._stride = 1

    def play(self, observed: bool = False) -> None:
        """Random players need no views or memory, and get them only if the game is to be saved."""
        try:
            if any(spec != "random" for spec in self.seats):
                self._play_bots()
            elif observed:
                self._play_observed()
            else:
                self.table = self._played(self.notes, self._max_moves)
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None

    @property
    def halfway(self) -> Table:
        """The position after half of the moves, or in a long game of bots within 2% of there."""
        half = self.table.move_count // 2
        if self._snapshots:
            return self._snapshots[half // self._stride]
        return self._played(Notes(self._program), half) if self.table.move_count else self.table

    @property
    def account(self) -> Account:
        words: list[Word] = []
        try:
            note_end(self.table, self.notes, words)
            put(words, leaders(self.halfway) if has_leaders(self.table) else [])
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None
        return read_account(self._program, self.seats, words)

    def _played(self, notes: Notes, until: int) -> Table:
        table = _opening(self._program, self._barred)
        while run(play_study, (table, notes), self._word, until):
            pass
        return table

    def _play_observed(self) -> None:
        """It gives each move the chance that the table's own generator would."""
        table = Table(self._program)
        reseed(table, self._word, 0)
        state = self.state = begin_match(self._game, self._program, self._seed, TableChance(table))
        while not state.over and state.move_count < self._max_moves:
            table = table_of(state).unobserved_copy()
            seat = choose_for_study(table, self.notes, self._word)
            describer = Describer(table_of(state), seat)
            answer = decode_answer(table, describer.question.ask, table.answer)
            move = describer.ranked(answer)[1]
            play_with_chance(
                state, seat, move, TableChance(table, blind_picks(state, seat, move, answer))
            )
        self.table = table_of(state)

    def _play_bots(self) -> None:
        # New bots for each game, since one that remembered another game would not repeat.
        bots = {seat: seat_bot(spec, self._game) for seat, spec in enumerate(self.seats)}
        state = self.state = self._game.start(len(self.seats), self._seed)
        table_of(state).barred[:] = self._barred
        while not state.over and state.move_count < self._max_moves:
            seat = next_to_move(state, bots)
            move = bots[seat].move(state, seat)
            moves, has_all = moves_to_choose_from(state, seat, chance_for(state, f"bot {seat}"))
            table, choices = table_of(state), len(moves) if has_all else limits.LEGAL_MOVES
            answer = encode_answer(table, understand(state, seat, move)[0])
            note_move(table, self.notes, seat, answer, choices)
            self._keep(table)
            state.play(seat, move)
        self.table = table_of(state)

    def _keep(self, table: Table) -> None:
        if table.move_count % self._stride == 0:
            self._snapshots.append(table.unobserved_copy())
            if len(self._snapshots) > _MOST_SNAPSHOTS:
                del self._snapshots[1::2]
                self._stride *= 2
