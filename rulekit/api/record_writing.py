"""Writes records: JSON Lines with a header, the setup's chance, and a line for each move."""

import json
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rulekit.api.rulebook import Rulebook
from rulekit.engine.chance import Outcome
from rulekit.engine.events import Log
from rulekit.model import limits
from rulekit.model.diagnostics import UsageError

if TYPE_CHECKING:
    from rulekit.api.state import State


class Step(NamedTuple):
    seat: int
    move: str
    chance: tuple[Outcome, ...]


class History(NamedTuple):
    """All that is needed to play a match again."""

    rulebook: Rulebook
    players: int
    seed: int
    setup: tuple[Outcome, ...]
    steps: Log = Log()
    seats: Sequence[str] = ()

    def then(self, step: Step) -> "History":
        return History(
            self.rulebook, self.players, self.seed, self.setup, self.steps.then(step), self.seats
        )


def _lines(*entries: object) -> bytes:
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


def _header(history: History, seats: Sequence[str]) -> dict[str, object]:
    rulebook = history.rulebook
    return {
        "record": limits.FORMAT_VERSION,
        "players": history.players,
        "seats": list(seats),
        "variants": list(rulebook.variants),
        "options": rulebook.values,
        # As text, because many JSON readers would round a number this long.
        "seed": hex(history.seed),
        "plugins": {plugin.name: plugin.version for plugin in rulebook.plugins},
        "game": rulebook.files.bundle(),
    }


class Journal:
    """Keeps a file in step with a match."""

    def __init__(self, path: str | os.PathLike[str], seats: Sequence[str]) -> None:
        self.path = Path(path)
        self._seats = tuple(seats)
        self._written: History | None = None
        self._size = 0

    def write(self, state: "State") -> None:
        """Appends the new moves, or replaces the whole file after an undo. Raises OSError."""
        history, written = state._history, self._written
        if history is None:
            raise UsageError("A sample has no history, so it cannot be saved.")
        self._written = None
        if written and self._can_append(written, history):
            with self.path.open("ab") as file:
                file.write(_lines(*(step._asdict() for step in history.steps.since(written.steps))))
                file.flush()
                os.fsync(file.fileno())
        else:
            steps = (step._asdict() for step in history.steps.items())
            self._replace(_lines(_header(history, self._seats), {"chance": history.setup}, *steps))
        self._written, self._size = history, self.path.stat().st_size

    def _can_append(self, written: History, history: History) -> bool:
        untouched = self.path.is_file() and self.path.stat().st_size == self._size
        return untouched and written[:4] == history[:4] and history.steps.follows(written.steps)

    def _replace(self, content: bytes) -> None:
        """The old file stays whole until the new one is."""
        target = self.path.resolve()
        if target.exists() and not target.is_file():
            target.write_bytes(content)
            return
        descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=".rulekit-")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)
