"""Games of random moves, of which only the results are wanted."""

from collections.abc import Iterator
from time import perf_counter
from typing import NamedTuple

from rulekit.engine import driver
from rulekit.engine.chance import derive_seed
from rulekit.engine.runner import Stride, run
from rulekit.model.functions import Fault
from rulekit.runtime.playouts import DRAWN, UNFINISHED, Results, finish_game, play_games
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table

_WORD = (1 << 62) - 1
_MOST_AT_ONCE = 4096


class Result(NamedTuple):
    """With no winners, `draw` tells a draw from a shared loss. An unfinished game is neither."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    ending: str | None
    move_count: int
    finished: bool
    draw: bool


def seed_word(*parts: object) -> int:
    """A seed for a table's own generator."""
    return derive_seed(*parts) & _WORD


def as_word(count: int) -> int:
    """A limit that fits a machine word even after some adding, and is as good as any larger."""
    return min(count, _WORD >> 1)


def playouts(program: Program, seed: int, count: int, max_moves: int) -> Iterator[Result]:
    """Each game depends on the seed and its number alone."""
    done, stride, reader = 0, Stride(), _Reader(program)
    word, until = seed_word("playouts", seed), as_word(max_moves)
    try:
        start = driver.prepared(program)
    except Fault as fault:
        raise driver.rule_error(fault, program.span) from None
    while done < count:
        results, began, failure = Results(), perf_counter(), None
        try:
            table, size = start.unobserved_copy(), min(stride.size, count - done, _MOST_AT_ONCE)
            if run(play_games, (table, results), word, done, size, until):
                _finish(table, results, until)
        except Fault as fault:
            failure = driver.rule_error(fault, program.span)
        stride.took(perf_counter() - began)
        found = reader.read(results)
        done += len(found)
        yield from found
        if failure:
            raise failure


def play_out(start: Table, seed: int, max_moves: int) -> Result:
    """The result of random play from a position, which stays as it is."""
    table, results = start.unobserved_copy(), Results()
    table.seed = seed_word("playout", seed)
    try:
        _finish(table, results, as_word(table.move_count + max_moves))
    except Fault as fault:
        raise driver.rule_error(fault, table.program.span) from None
    return _Reader(table.program).read(results)[0]


def _finish(table: Table, results: Results, until: int) -> None:
    while run(finish_game, (table, results), until):
        pass


class _Reader:
    """Many games end alike, and a whole game may take less time than making its result."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._known: dict[tuple[int, ...], Result] = {}

    def read(self, results: Results) -> list[Result]:
        if len(self._known) > _MOST_AT_ONCE:
            self._known.clear()
        rows = zip(*[iter(results.words)] * (4 + self._program.box.players), strict=True)
        known = self._known.get
        return [known(row) or self._result(row) for row in rows]

    def _result(self, row: tuple[int, ...]) -> Result:
        moves, standing, ending, mask = row[:4]
        winners = tuple([seat for seat in range(mask.bit_length()) if mask >> seat & 1])
        name = None if ending is None else self._program.endings[ending].name
        result = Result(winners, row[4:], name, moves, standing != UNFINISHED, standing == DRAWN)
        self._known[row] = result
        return result
