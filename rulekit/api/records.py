"""Reads records and plays them again. A record may be damaged, so nothing in it is trusted."""

import json
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import reduce
from pathlib import Path
from typing import Any
from warnings import warn

from rulekit.api.game import Game, begin_match, program_for, rulebook_of
from rulekit.api.history import Mark
from rulekit.api.rulebook import Rulebook
from rulekit.api.state import State, marked, note_seats, play_unwatched
from rulekit.api.stills import filming
from rulekit.engine.chance import ChanceMismatch, ReplayedChance
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, IllegalMove, Report, RuleError, UsageError
from rulekit.model.source import Source, Span
from rulekit.reader import open_bundle

Fields = dict[str, Callable[[Any], object]]


def _words(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)


_CHANCE: Fields = {"chance": lambda value: isinstance(value, list)}
_MOVE: Fields = {
    "seat": lambda value: type(value) is int,
    "move": lambda value: isinstance(value, str),
    **_CHANCE,
}
_HEADER: Fields = {
    "players": lambda value: type(value) is int,
    "seats": _words,
    "variants": _words,
    "options": lambda value: isinstance(value, dict),
    "seed": lambda value: isinstance(value, str) and re.fullmatch("-?0x[0-9a-f]{1,256}", value),
    "plugins": lambda value: isinstance(value, dict),
    "game": lambda value: isinstance(value, dict),
    "names": _words,
    "cells": lambda value: isinstance(value, dict) and _words(list(value.values())),
    "reading": lambda value: type(value) is int and value > 0,
}
_ADDED_IN_FORMAT_2 = {"names": [], "cells": {}, "reading": 1}
_MARKS: dict[str, Fields] = {
    "undo": {"moves": lambda value: type(value) is int and value > 0},
    "resign": {},
    "takeover": {"by": lambda value: isinstance(value, str)},
}
_OPENING_BYTES = 4096


def _damaged(span: Span, message: str, code: str = "bad-record", advice: str = "") -> RuleError:
    return RuleError([Diagnostic(code, message, span, advice)])


@dataclass(frozen=True)
class _Line:
    span: Span
    data: dict[str, Any]

    def check(self, fields: Fields) -> None:
        for name, fits in fields.items():
            if name not in self.data or not fits(self.data[name]):
                fault = "is malformed" if name in self.data else "is missing from this line"
                raise _damaged(self.at(name), f'"{name}" {fault}')

    def at(self, name: str) -> Span:
        """Where a key is written, or else the whole line."""
        key = f'"{name}"'
        start = self.span.source.line(self.span.line).find(key)
        return (
            Span(self.span.source, self.span.line, start + 1, len(key)) if start >= 0 else self.span
        )


def _mark(line: _Line, players: int) -> Mark:
    line.check({"mark": lambda value: isinstance(value, str) and value in _MARKS})
    details = _MARKS[line.data["mark"]]
    line.check({"seat": lambda value: type(value) is int and 0 <= value < players, **details})
    return Mark(line.data["mark"], line.data["seat"], **{key: line.data[key] for key in details})


@dataclass(frozen=True)
class Record:
    """`seats` says who sits in each at the end of the record, and `names` what they are called."""

    game: Game
    seats: tuple[str, ...]
    names: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]
    _header: dict[str, Any]
    # The setup and each move, with the marks that follow it.
    _lines: list[tuple[_Line, list[Mark]]]

    def _replayed(self, filmed: bool = False) -> Iterator[State]:
        program, state = program_for(self.game, self._header["players"]), None
        for line, marks in self._lines:
            line.check(_MOVE if state else _CHANCE)
            chance = ReplayedChance(line.data["chance"])
            try:
                if state is None:
                    seed = int(self._header["seed"], 16)
                    state = begin_match(
                        self.game, program, seed, chance, watched=False, films=filmed
                    )
                    note_seats(state, self._header["seats"], self.names)
                else:
                    with filming(state) if filmed else nullcontext():
                        play_unwatched(state, line.data["seat"], line.data["move"], chance)
                chance.check_used_up()
            except (IllegalMove, ChanceMismatch) as cause:
                message = f"this line does not fit the game: {cause}"
                key = "move" if isinstance(cause, IllegalMove) else "chance"
                raise _damaged(line.at(key), message, "record-mismatch") from None
            except RuleError as error:
                note = (line.span, "it happens at this line of the record")
                raise RuleError(
                    replace(found, notes=(*found.notes, note)) for found in error.diagnostics
                ) from None
            state = reduce(marked, marks, state)
            yield state

    def states(self, filmed: bool = False) -> Iterator[State]:
        """The match after setup and after each move, up to the first line that does not fit."""
        return (state.copy() for state in self._replayed(filmed))

    def final(self) -> State:
        *_, last = self._replayed()
        return last


def _read_source(path: Path) -> Source:
    nowhere = Span(Source(str(path)))
    try:
        if not path.is_file():
            raise _damaged(nowhere, "there is no such file", "missing-file")
        with path.open("rb") as file:
            # A record may be of any size, so some other large file is told by its opening.
            data = file.read(_OPENING_BYTES)
            if data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in (b"{", b""):
                data += file.read()
    except MemoryError:
        raise _damaged(nowhere, "this file does not fit in memory", "too-large") from None
    except (OSError, ValueError) as error:
        raise _damaged(nowhere, f"this file cannot be read: {error}", "bad-file") from None
    text = data.decode(
        "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace"
    )
    return Source(str(path), text.replace("\r\n", "\n"))


def _read_lines(source: Source, report: Report) -> list[_Line]:
    texts = [
        (number, text) for number, text in enumerate(source.text.split("\n"), 1) if text.strip()
    ]
    lines = []
    for number, text in texts:
        span, column = Span(source, number, 1, len(text)), 1
        try:
            data = json.loads(text)
        except (ValueError, RecursionError) as error:
            data, column = None, getattr(error, "colno", 1)
        if isinstance(data, dict):
            lines.append(_Line(span, data))
        elif not lines:
            advice = "A record is what `rulekit play --save` writes."
            raise _damaged(Span(source, number), "this is not a record", advice=advice)
        elif number == texts[-1][0] and len(lines) > 1 and data is None:
            report.warn("torn-record", span, "this last line was cut short, so it is dropped")
        else:
            raise _damaged(Span(source, number, column), "this line is not a JSON object")
    return lines


def _check_header(source: Source, lines: list[_Line]) -> _Line:
    if not lines or "record" not in lines[0].data:
        raise _damaged(Span(source), "this is not a record: it has no header")
    header = lines[0]
    version = header.data["record"]
    newer = "It may need a newer rulekit."
    if type(version) is not int or not 1 <= version <= limits.RECORD_VERSION:
        message = f"this rulekit reads records up to format {limits.RECORD_VERSION}, and not this"
        raise _damaged(header.span, message, "format-version", newer)
    if version == 1:
        header.data.update(_ADDED_IN_FORMAT_2)
    header.check(_HEADER)
    if header.data["reading"] > limits.READING:
        message = "this record's sheets were read in a way that this rulekit does not know"
        raise _damaged(header.at("reading"), message, "format-version", newer)
    for key in ("seats", "names"):
        if len(header.data[key]) not in (0, header.data["players"]):
            raise _damaged(header.at(key), f'"{key}" does not have one entry for each player')
    if len(lines) < 2:
        raise _damaged(header.span, "the record ends before the game is set up")
    return header


def read_record(
    path: str | os.PathLike[str],
    allow_code: bool = False,
    code_folders: Sequence[Path] | None = None,
) -> Record:
    """With `allow_code`, a plugin that is not installed may lie beside the record as plugin.py."""
    source, warnings, report = _read_source(Path(path)), Report(), Report()
    lines = _read_lines(source, warnings)
    header = _check_header(source, lines)
    data = header.data
    files = open_bundle(data["game"], header.span, report, data["reading"])
    beside = [Path(path).parent] if code_folders is None else code_folders
    folders = beside if data["plugins"] else []
    try:
        settings = data["options"] | data["cells"]
        game = Game(Rulebook(files, data["variants"], settings, report, allow_code, folders))
        program_for(game, data["players"])
    except UsageError as error:
        raise _damaged(header.span, f"the header does not fit the game: {error}") from None
    for plugin in rulebook_of(game).plugins:
        recorded = data["plugins"].get(plugin.name, plugin.version)
        if recorded != plugin.version:
            then, now = (version or "no version" for version in (recorded, plugin.version))
            message = f"the plugin {plugin.name} had {then} when this was played, and has {now}"
            warnings.warn("plugin-version", Span(source, header.span.line), message)
    seats, steps = list(data["seats"]), [(lines[1], list[Mark]())]
    for line in lines[2:]:
        if "mark" not in line.data:
            steps.append((line, []))
            continue
        steps[-1][1].append(mark := _mark(line, data["players"]))
        if mark.by is not None and seats:
            seats[mark.seat] = mark.by
    names = tuple(data["names"])
    return Record(game, tuple(seats), names, tuple(warnings.diagnostics), data, steps)


def resume(path: str | os.PathLike[str], allow_code: bool = False) -> State:
    """Opens a saved match, which goes on as it would have. A torn last line gives a warning."""
    record = read_record(path, allow_code)
    for warning in record.warnings:
        warn(f"{warning.span}: {warning.message}", stacklevel=2)
    return record.final()
