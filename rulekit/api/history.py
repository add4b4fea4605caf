"""A match's history, and its record: JSON Lines of a header, the setup's chance, and each move."""

import json
from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import chain, takewhile
from pathlib import Path
from typing import Literal, NamedTuple

from rulekit.api.rulebook import Rulebook
from rulekit.engine.chance import Outcome
from rulekit.engine.events import Log
from rulekit.model import limits
from rulekit.system.storage import PRIVATE, append_whole, write_whole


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
        fields = rulebook, players, seed, setup, lines.then(line), seats, names
        return tuple.__new__(History, fields)

    @property
    def steps(self) -> list[Step]:
        return [line for line in self.lines.items() if isinstance(line, Step)]

    @property
    def marks(self) -> list[Mark]:
        return [line for line in self.lines.items() if isinstance(line, Mark)]

    @property
    def latest_marks(self) -> list[Mark]:
        """Those since the last move."""
        return list(takewhile(lambda line: isinstance(line, Mark), self.lines.backwards()))[::-1]

    def back_to(self, earlier: "History", seat: int) -> "History":
        """The moves since then are dropped, but the marks among them stay."""
        lines = self.lines.items()
        dropped = [at for at, line in enumerate(lines) if isinstance(line, Step)]
        del dropped[: len(earlier.steps)]
        cut = dropped[0] if dropped else len(lines)
        kept = [line for at, line in enumerate(lines) if at < cut or isinstance(line, Mark)]
        kept.append(Mark("undo", seat, len(dropped)))
        return self._replace(lines=reduce(Log.then, kept, Log()))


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


def write_record(path: Path, history: History, seats: Sequence[str] = ()) -> None:
    opening = [_header(history, seats), {"chance": history.setup}]
    write_whole(path, _encoded(chain(opening, map(_entry, history.lines.items()))), PRIVATE)


def extend_record(path: Path, history: History, written: History) -> None:
    append_whole(path, _encoded(map(_entry, history.lines.since(written.lines))))
