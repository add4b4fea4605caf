"""Has a game practised, once for each program and thread, and keeps the habits."""

import threading
from collections import OrderedDict
from math import inf
from time import thread_time

from rulekit.engine import driver
from rulekit.engine.runner import Stride, Unexplained, copy_of, run
from rulekit.model.functions import Fault
from rulekit.runtime.practice.habits import Habits, Pad, Style
from rulekit.runtime.practice.learning import TRUSTED, USELESS, Lessons, practise
from rulekit.runtime.program import Program

_STEPS = 1_000_000
_FIRST_ALLOWANCE = 10_000
_MOST_FAULTS = 50
_MOST_KEPT = 48

_thread = threading.local()


class _Practice:
    """It has a seed of its own, so it comes out the same whenever and wherever it is done."""

    def __init__(self, program: Program, millions: float) -> None:
        self._start, self._stride = driver.prepared(program), Stride(seconds=0.1)
        self._growing = Habits(Style(program.box))
        self._lessons: Lessons | None = Lessons(program.box.players, int(millions * _STEPS))
        self._faults = 0
        self.habits: Habits | None = None

    def go_on(self, seconds: float) -> None:
        if not (lessons := self._lessons):
            return
        # Should it be interrupted, the records may be half-way through an episode.
        habits, lessons, faults = copy_of(self._growing), copy_of(lessons), self._faults
        now, is_going = thread_time(), True
        deadline = now + seconds
        while is_going and now < deadline:
            table, allowance = self._start.unobserved_copy(), _FIRST_ALLOWANCE * self._stride.size
            try:
                is_going = run(practise, (table, habits, lessons, Pad()), allowance, explain=False)
                self._stride.took(thread_time() - now)
            except (Fault, Unexplained):
                faults += 1
                if table.fuel < 0 or faults > _MOST_FAULTS:
                    is_going, lessons.verdict = False, USELESS
            now = thread_time()
        self._growing, self._lessons, self._faults = habits, lessons if is_going else None, faults
        self.habits = habits if lessons.verdict == TRUSTED else None


def habits_for(program: Program, millions: float, seconds: float = inf) -> Habits | None:
    """The habits after so many million steps of practice, or None where they are of no use.

    If the `seconds` run out, it gives what it has, and goes on at the next call.
    """
    if not (millions and program.box.has_secrets):
        return None
    kept: OrderedDict[object, _Practice] = vars(_thread).setdefault("kept", OrderedDict())
    key = program, millions
    if key not in kept:
        kept[key] = _Practice(program, millions)
        if len(kept) > _MOST_KEPT:
            kept.popitem(last=False)
    kept.move_to_end(key)
    kept[key].go_on(seconds)
    return kept[key].habits
