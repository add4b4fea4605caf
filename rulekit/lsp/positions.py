"""Converts between the protocol's positions and places in the texts as the reader tidied them."""

import os
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types as lsp
from pygls.uris import from_fs_path, to_fs_path

from rulekit.lsp.documents import lines_of
from rulekit.lsp.symbols import Place
from rulekit.model.diagnostics import Report
from rulekit.reader.budget import Refusal
from rulekit.reader.encodings import decode


def path_of(uri: str) -> Path | None:
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(os.path.realpath(path)) if path and "\0" not in path else None


def tidied(text: str) -> str:
    """The reader joins a letter with its accents, which moves the columns after it."""
    return unicodedata.normalize("NFC", text.replace("\ufeff", ""))


class Positions:
    """For one answer. `units` measures a text as the client does, usually in UTF-16."""

    def __init__(
        self, texts: dict[Path, str], uris: dict[Path, str], units: Callable[[str], int]
    ) -> None:
        self._texts, self._uris, self._units = texts, uris, units
        self._lines: dict[Path, list[str]] = {}

    def uri(self, path: Path) -> str:
        return self._uris.get(path) or from_fs_path(str(path)) or ""

    def _line(self, path: Path, number: int) -> str:
        if path not in self._lines:
            self._lines[path] = lines_of(self._texts[path] if path in self._texts else _saved(path))
        return self._lines[path][number] if number < len(self._lines[path]) else ""

    def place(self, path: Path, position: lsp.Position) -> Place:
        line, count, units = self._line(path, position.line), 0, 0
        while count < len(line) and units < position.character:
            count, units = count + 1, units + self._units(line[count])
        column = len(tidied(line[:count]))
        return Place(path, position.line, column, column)

    def range(self, place: Place) -> lsp.Range:
        line = self._line(place.path, place.line)
        start, end = (self._character(line, column) for column in (place.start, place.end))
        return lsp.Range(lsp.Position(place.line, start), lsp.Position(place.line, end))

    def location(self, place: Place) -> lsp.Location:
        return lsp.Location(self.uri(place.path), self.range(place))

    def _character(self, line: str, column: int) -> int:
        if line.isascii():
            return min(column, len(line))
        count = column
        if tidied(line) != line:
            while count < len(line) and len(tidied(line[: count + 1])) <= column:
                count += 1
        return self._units(line[:count])


def _saved(path: Path) -> str:
    """As an editor would show it."""
    with suppress(OSError, Refusal):
        data = path.read_bytes() if path.is_file() else b""
        with suppress(UnicodeDecodeError):
            if b"\0" not in data:
                return data.decode("utf-8-sig")
        return decode(path.name, data, Report()).text
    return ""
