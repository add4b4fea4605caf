"""Plays one numbered game of a study, and notes what its result does not tell."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from time import perf_counter
from typing import Any, NamedTuple

from rulekit.analysis.study.accounts import Account, lists_in, read_account
from rulekit.analysis.study.plan import MOST_SIDES, Plan
from rulekit.analysis.study.table_chance import TableChance, blind_picks
from rulekit.api import Game, State, program_for, table_of, understand
from rulekit.api.game import begin_match
from rulekit.api.state import play_with_chance
from rulekit.bots import chance_for, next_to_move, seat_bot
from rulekit.bots.choices import moves_to_choose_from
from rulekit.bots.mcts import MctsBot
from rulekit.engine import driver
from rulekit.engine.answers import decode_answer, encode_answer
from rulekit.engine.notation.moves import Describer
from rulekit.engine.random_play import as_word, seed_word
from rulekit.engine.runner import Entry, Stride, run
from rulekit.model import limits
from rulekit.model.functions import Fault
from rulekit.native.dialect import Record
from rulekit.runtime.hashes import reseed
from rulekit.runtime.playouts import Results
from rulekit.runtime.practice.habits import Habits, Pad
from rulekit.runtime.program import Program
from rulekit.runtime.study_games import (
    Log,
    choose_for_study,
    games_at_random,
    games_by_habit,
    has_leaders,
    leaders,
    note_end,
    note_move,
    play_at_random,
    play_by_habit,
)
from rulekit.runtime.table import Table
from rulekit.runtime.words import Word, put

_MOST_SNAPSHOTS = 128
_ONE_GAME, _MANY_GAMES = (play_at_random, play_by_habit), (games_at_random, games_by_habit)
_prepared = lru_cache(maxsize=MOST_SIDES)(driver.prepared)


def _seed_of_moves(plan: Plan, number: int) -> int:
    return seed_word("moves", plan.seed_of(number))


def _opening(program: Program, barred: Sequence[int]) -> Table:
    table = _prepared(program).unobserved_copy()
    table.barred[:] = barred
    return table


class Policy(NamedTuple):
    """Seats that need no views or memory: all play at random, or all by the same `habits`."""

    habits: Habits | None

    def run(self, entries: tuple[Entry, Entry], table: Table, log: Log, *rest: Any) -> Any:
        """`entries` are one for random play and one for habits. Records come first in `rest`."""
        own = (self.habits, Pad()) if self.habits else ()
        records = [table, log, *own, *(each for each in rest if isinstance(each, Record))]
        scalars = (each for each in rest if not isinstance(each, Record))
        return run(entries[bool(own)], records, *scalars, constant=self.habits)


def policy_of(plan: Plan, game: Game) -> Policy | None:
    if plan.bots == ("random",):
        return Policy(None)
    if len(plan.bots) > 1:
        return None
    seated = seat_bot(plan.bots[0], game)
    if seated.forget or not isinstance(seated.bot, MctsBot):
        return None
    habits = seated.bot.habits_alone(program_for(game, plan.players))
    return Policy(habits) if habits else None


def accounts_of(
    plan: Plan, game: Game, numbers: range, barred: Sequence[int] = (), is_brief: bool = False
) -> Iterator[Account]:
    """A policy plays many games at a time. A long or faulty one, or one of bots, is a `Match`."""
    program, stride, policy = program_for(game, plan.players), Stride(4), policy_of(plan, game)
    while numbers:
        results = Results()
        if policy:
            seeds, began = [_seed_of_moves(plan, n) for n in numbers[: stride.size]], perf_counter()
            with suppress(Fault):
                records = _opening(program, barred), Log(program, is_brief), results
                policy.run(_MANY_GAMES, *records, seeds, as_word(plan.max_moves))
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
        self.log = Log(self._program)
        self._snapshots: list[Table] = []
        self._stride = 1
        self._policy = policy_of(plan, game)

    def play(self, observed: bool = False) -> None:
        """A policy gets views and memory only if the game is to be saved."""
        try:
            if not self._policy:
                self._play_bots()
            elif observed:
                self._play_observed(self._policy.habits)
            else:
                self.table = self._played(self.log, self._max_moves)
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None

    @property
    def halfway(self) -> Table:
        """The position after half of the moves, or in a long game of bots within 2% of there."""
        half = self.table.move_count // 2
        if self._snapshots:
            return self._snapshots[half // self._stride]
        return self._played(Log(self._program), half) if self.table.move_count else self.table

    @property
    def account(self) -> Account:
        words: list[Word] = []
        try:
            note_end(self.table, self.log, words)
            put(words, leaders(self.halfway) if has_leaders(self.table) else [])
        except Fault as fault:
            raise driver.rule_error(fault, self._program.span) from None
        return read_account(self._program, self.seats, words)

    def _played(self, log: Log, until: int) -> Table:
        table = _opening(self._program, self._barred)
        while self._policy and self._policy.run(_ONE_GAME, table, log, self._word, until):
            pass
        return table

    def _play_observed(self, habits: Habits | None) -> None:
        """It gives each move the chance that the table's own generator would."""
        table = Table(self._program)
        reseed(table, self._word, 0)
        state = self.state = begin_match(self._game, self._program, self._seed, TableChance(table))
        while not state.over and state.move_count < self._max_moves:
            table = table_of(state).unobserved_copy()
            seat = choose_for_study(table, self.log, habits, Pad(), self._word)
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
            note_move(table, self.log, seat, answer, choices)
            self._keep(table)
            state.play(seat, move)
        self.table = table_of(state)

    def _keep(self, table: Table) -> None:
        if table.move_count % self._stride == 0:
            self._snapshots.append(table.unobserved_copy())
            if len(self._snapshots) > _MOST_SNAPSHOTS:
                del self._snapshots[1::2]
                self._stride *= 2
