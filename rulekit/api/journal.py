"""Keeps the record of a match up to date as it is played."""

import os
from collections.abc import Sequence
from pathlib import Path

from rulekit.api.history import History, extend_record, write_record
from rulekit.api.state import State, history_of


class Journal:
    """Keeps a file in step with a match. `seats` count if the match has none from a record."""

    def __init__(self, path: str | os.PathLike[str], seats: Sequence[str] = ()) -> None:
        self.path = Path(path)
        self._seats = tuple(seats)
        self._written: History | None = None
        self._size = 0

    def write(self, state: State) -> None:
        """Appends the new lines, or replaces the file if an old one changed. Raises OSError."""
        history, written = history_of(state), self._written
        self._written = None
        if written and self._can_append(written, history):
            extend_record(self.path, history, written)
        else:
            write_record(self.path, history, self._seats)
        self._written, self._size = history, self.path.stat().st_size

    def _can_append(self, written: History, history: History) -> bool:
        untouched = self.path.is_file() and self.path.stat().st_size == self._size
        same_header = written._replace(lines=history.lines) == history
        return untouched and same_header and history.lines.follows(written.lines)
