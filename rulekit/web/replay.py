"""Finds any moment of a table's record without playing it all again each time."""

import json
from pathlib import Path
from typing import Any

from rulekit.api import Record, State, play_unwatched
from rulekit.engine.chance import ReplayedChance

_MOVES_BETWEEN_COPIES = 50
_LINES_BEFORE_THE_MOVES = 2


class Replay:
    """The record may still be growing."""

    def __init__(self, record: Record, path: Path) -> None:
        self._path = path
        self._latest = next(record.states())
        self._copies = [self._latest]
        self._steps: list[dict[str, Any]] = []
        self._read = 0

    def after(self, moves: int) -> State:
        if moves > len(self._steps):
            lines = self._path.read_bytes().split(b"\n")[_LINES_BEFORE_THE_MOVES:-1]
            news = [json.loads(line) for line in lines[self._read :]]
            self._steps += [entry for entry in news if "mark" not in entry]
            self._read = len(lines)
        state = self._copies[min(moves // _MOVES_BETWEEN_COPIES, len(self._copies) - 1)]
        if state.move_count < self._latest.move_count <= moves:
            state = self._latest
        state = state.copy()
        for step in self._steps[state.move_count : moves]:
            # Not `play`, which would tell plugins of the same events again.
            play_unwatched(state, step["seat"], step["move"], ReplayedChance(step["chance"]))
            if state.move_count == len(self._copies) * _MOVES_BETWEEN_COPIES:
                self._copies.append(state.copy())
        self._latest = state
        return state
