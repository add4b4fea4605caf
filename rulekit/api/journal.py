"""Writes records: JSON Lines with a header, the setup's chance, and a line for each move."""

import json
import os
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulekit.api.rulebook import Rulebook
from rulekit.engine.chance import Outcome
from rulekit.engine.events import Log
from rulekit.model import limits
from rulekit.model.diagnostics import UsageError
from rulekit.system.storage import PRIVATE, append_whole, write_whole

if TYPE_CHECKING:
    from rulekit.api.state import State


class Step(NamedTuple):
    seat: int
    move: str
    chance: tuple[Outcome, ...]


class Mark(NamedTuple):
    """Something that happened between two moves, and leaves the table as it is.

    An undo took back so many `moves`. After a takeover the seat is played `by` another.
    """

    kind: Literal["undo", "resign", "takeover"]
    seat: int
    moves: int | None = None
    by: str | None = None


class History(NamedTuple):
    """All that is needed to play a match again. `lines` holds steps and marks."""

    rulebook: Rulebook
    players: int
    seed: int
    setup: tuple[Outcome, ...]
    lines: Log = Log()
    seats: Sequence[str] = ()
    names: Sequence[str] = ()

    def then(self, line: Step | Mark) -> "History":
        rulebook, players, seed, setup, lines, seats, names = self
        return History(rulebook, players, seed, setup, lines.then(line), seats, names)

    @property
    def steps(self) -> list[Step]:
        return [line for line in self.lines.items() if isinstance(line, Step)]

    @property
    def latest_marks(self) -> list[Mark]:
        """Those since the last move."""
        return list(takewhile(lambda line: isinstance(line, Mark), self.lines.backwards()))[::-1]

    def back_to(self, earlier: "History", seat: int) -> "History":
        """The moves since then are dropped, but the marks among them stay."""
        dropped = self.lines.since(earlier.lines)
        marks = [line for line in dropped if isinstance(line, Mark)]
        return reduce(
            History.then, [*marks, Mark("undo", seat, len(dropped) - len(marks))], earlier
        )


def _encoded(entries: Iterable[object]) -> bytes:
    return "".join(json.dumps(entry) + "\n" for entry in entries).encode()


def _entry(line: Step | Mark) -> dict[str, object]:
    if isinstance(line, Step):
        return line._asdict()
    fields = {"mark": line.kind, "seat": line.seat, "moves": line.moves, "by": line.by}
    return {name: value for name, value in fields.items() if value is not None}


def _header(history: History, seats: Sequence[str]) -> dict[str, object]:
    rulebook = history.rulebook
    return {
        "record": limits.RECORD_VERSION,
        "players": history.players,
        "seats": list(history.seats or seats),
        "names": list(history.names),
        "variants": list(rulebook.variants),
        "options": rulebook.values,
        "cells": rulebook.cells,
        "reading": rulebook.files.reading,
        # As text, because many JSON readers would round a number this long.
        "seed": hex(history.seed),
        "plugins": {plugin.name: plugin.version for plugin in rulebook.plugins},
        "game": rulebook.files.bundle(),
    }


class Journal:
    """Keeps a file in step with a match. `seats` count if the match has none from a record."""

    def __init__(self, path: str | os.PathLike[str], seats: Sequence[str] = ()) -> None:
        self.path = Path(path)
        self._seats = tuple(seats)
        self._written: History | None = None
        self._size = 0

    def write(self, state: "State") -> None:
        """Appends the new lines, or replaces the whole file after an undo. Raises OSError."""
        history, written = state._history, self._written
        if history is None:
            raise UsageError("A sample has no history, so it cannot be saved.")
        self._written = None
        if written and self._can_append(written, history):
            append_whole(self.path, _encoded(map(_entry, history.lines.since(written.lines))))
        else:
            opening = [_header(history, self._seats), {"chance": history.setup}]
            content = _encoded(chain(opening, map(_entry, history.lines.items())))
            write_whole(self.path, content, PRIVATE)
        self._written, self._size = history, self.path.stat().st_size

    def _can_append(self, written: History, history: History) -> bool:
        untouched = self.path.is_file() and self.path.stat().st_size == self._size
        return untouched and written[:4] == history[:4] and history.lines.follows(written.lines)
