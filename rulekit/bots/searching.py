"""Hands a turn to one of the runtime's searches, and runs that a stretch at a time."""

from collections.abc import Sequence
from math import inf
from time import thread_time
from weakref import WeakKeyDictionary

from rulekit.api import Move, table_of
from rulekit.bots.choices import sample_allowing
from rulekit.bots.turn import Turn
from rulekit.engine.answers import Answer, encode_answer
from rulekit.engine.knowledge.hints import common_memory
from rulekit.engine.knowledge.samples import doubts_of
from rulekit.engine.runner import Entry, Scratch, Unexplained, run
from rulekit.model.functions import Fault
from rulekit.native.dialect import Record
from rulekit.runtime.program import Program
from rulekit.runtime.samples import pieces_in_answer
from rulekit.runtime.search.worlds import Search
from rulekit.runtime.sight import sees
from rulekit.runtime.table import owner_of
from rulekit.runtime.words import Word

_ENDLESS = 10**18
_FIRST_STRIDE, _SHORTEST_CALL, _LONGEST_CALL = 8, 0.0001, 0.2
_SHARE_OF_THE_REST = 0.8
# The iterations a second of the last call, so that a search need not begin with many short ones.
_rates: WeakKeyDictionary[Program, dict[Entry, float]] = WeakKeyDictionary()


class Root:
    """Where a search starts: a sample, the doubts about it, and those `moves` that it allows."""

    def __init__(self, turn: Turn, moves: Sequence[Move]) -> None:
        world, answers = sample_allowing(turn, moves)
        self.moves = list(answers)
        self.table, self._doubts = doubts_of(table_of(world), turn.seat)
        self._world = world
        self._seat, self._seed = turn.seat, turn.random.getrandbits(62)
        self._words = [word for answer in answers.values() for word in self._portable(answer)]

    def _portable(self, answer: Answer) -> list[Word]:
        """An answer as `Search.moves` has it."""
        table, words = self.table, encode_answer(self.table, answer)
        for at in pieces_in_answer(table, words):
            piece, place = words[at], table.where[words[at]]
            if not table.box.is_hand[place] and not sees(table, self._seat, piece):
                words[at] = -1 - (place * table.box.pieces + table.at[place].index(piece))
        return [len(words), *words]

    def follow_hints(self) -> None:
        """Puts on the table what all have been told of each piece, and the seat of its own."""
        table, observer = self.table, table_of(self._world).observer
        assert observer is not None
        own, common = observer.memories[self._seat], common_memory(table, observer.memories)
        table.hinted = []
        for piece in range(table.box.pieces):
            fronts = common.set_of(piece) if common else -1
            if owner_of(table, piece) == self._seat:
                fronts &= own.set_of(piece)
            possible = enumerate(table.box.distinct_fronts)
            table.hinted.append(sum(1 << at for at, front in possible if fronts >> front & 1))

    def search(self, iterations: float) -> Search:
        goal = int(min(iterations, _ENDLESS))
        return Search(self._seat, self._seed, self._words, goal)

    def explore(
        self,
        entry: Entry,
        search: Search,
        *more: Record,
        seconds: float = inf,
        scratch: Record | None = None,
        constant: Record | None = None,
    ) -> None:
        """Afterwards the `scratch`, which is one of the records, may be out of date."""
        rates = _rates.setdefault(self.table.program, {})
        now = thread_time()
        deadline, is_timed = now + seconds, search.goal == _ENDLESS and seconds < inf
        kept = Scratch(scratch) if scratch else None
        # The first call is short, since the rate may be that of a much simpler position.
        call_seconds = seconds / 4
        while True:
            size = int(rates.get(entry, 0) * min(call_seconds, _LONGEST_CALL))
            table = self.table.unobserved_copy()
            records = (table, self._doubts, search, *more)
            before, until = search.iterations, search.iterations + max(size, _FIRST_STRIDE)
            try:
                is_done = (
                    run(entry, records, until, explain=False, scratch=kept, constant=constant) < 0
                )
            except (Fault, Unexplained):
                if search.goal == 0:
                    return
                now = thread_time()
                # A sample may contradict earlier play, but an endless loop is too dear to retry.
                if table.fuel < 0 or now >= deadline:
                    # One more call only sums up.
                    search.goal = 0
            else:
                began, now = now, thread_time()
                if search.iterations > before:
                    rates[entry] = (search.iterations - before) / max(now - began, _SHORTEST_CALL)
                call_seconds = _SHARE_OF_THE_REST * (deadline - now)
                # Handing the records over takes a while, so a last short call would gain little.
                if is_done or call_seconds < seconds / 8:
                    return
                if is_timed and search.goal > 0 and entry in rates:
                    # So that it can stop once the time that is left could not change its mind.
                    search.goal = search.iterations + 1 + int(rates[entry] * (deadline - now))
