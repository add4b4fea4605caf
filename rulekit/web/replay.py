"""Finds any moment of a table's record without playing it all again each time."""

import json
from pathlib import Path

from rulekit.api import Record, State
from rulekit.engine.chance import ReplayedChance

_MOVES_BETWEEN_MARKS = 50
_LINES_BEFORE_THE_MOVES = 2


class Replay:
    """The record may still be growing."""

    def __init__(self, record: Record, path: Path) -> None:
        self._path = path
        self._latest = next(record.states())
        self._marks = [self._latest]
        self._lines: list[bytes] = []

    def after(self, moves: int) -> State:
        if moves > len(self._lines):
            self._lines = self._path.read_bytes().split(b"\n")[_LINES_BEFORE_THE_MOVES:-1]
        state = self._marks[min(moves // _MOVES_BETWEEN_MARKS, len(self._marks) - 1)]
        if state.move_count < self._latest.move_count <= moves:
            state = self._latest
        state = state.copy()
        for line in self._lines[state.move_count : moves]:
            step = json.loads(line)
            # Not `play`, which would tell plugins of the same events again.
            state._play(step["seat"], step["move"], ReplayedChance(step["chance"]))
            if state.move_count == len(self._marks) * _MOVES_BETWEEN_MARKS:
                self._marks.append(state.copy())
        self._latest = state
        return state
