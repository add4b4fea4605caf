"""Finds and reads a game's files, and no file that a stranger's game has no business with."""

import os
import re
import stat
import unicodedata
from collections.abc import Callable, Container, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain, islice
from pathlib import Path, PureWindowsPath

from rulekit.model import limits
from rulekit.model.source import Source, Span
from rulekit.model.wording import choices_help, did_you_mean
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.encodings import decode, tidy_cells
from rulekit.reader.nodes import Scalar
from rulekit.reader.origin import Desk, Layer
from rulekit.reader.sheets.sheet import Sheet, is_workbook, split_sheet

GAME_FILE = "game.yaml"
_YAML = (".yaml", ".yml")
_TABLES = (".csv", ".tsv", ".tab", ".txt", ".xlsx")
_TOP_KEY = re.compile(rb"""^["']?(\w+)["']?[ \t]*:""", re.MULTILINE)
_VERSION_KEY = re.compile(rb"""(?:^[ \t]*|[{,] ?)["']?rulekit["']?[ \t]*:[ \t]*\d""", re.MULTILINE)
_TELLING_KEYS = {b"players", b"pieces", b"zones", b"boards", b"turns", b"scoring", b"extends"}
_MOST_COMPARED = 500
_LONGEST_PATH = 1_000


def looks_like_game(path: Path, unsaved: str | None = None) -> bool:
    """Goes by the look of the text, so that a game too broken to parse is still found."""
    try:
        if path.suffix.lower() not in _YAML or (unsaved is None and not path.is_file()):
            return False
        if path.name == GAME_FILE:
            return True
        data = _first_bytes(path, unsaved)
    except (OSError, ValueError):
        return False
    # The keys are ASCII, so dropping zero bytes and marks decodes them from any encoding.
    text = data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe").replace(b"\r", b"\n")
    keys = {key.lower() for key in _TOP_KEY.findall(text)}
    if b"rulekit" in keys or len(keys & _TELLING_KEYS) >= 2:
        return True
    return not keys and bool(_VERSION_KEY.search(text))


def _first_bytes(path: Path, unsaved: str | None) -> bytes:
    """One more than a file may have, so that a longer one shows."""
    if unsaved is not None:
        return unsaved.encode("utf-8", "replace")[: limits.FILE_BYTES + 1]
    with path.open("rb") as file:
        return file.read(limits.FILE_BYTES + 1)


def holds_games(path: Path) -> bool:
    """Whether this is a file, or a folder with a game at or just below its top."""
    near = chain(path.glob("*.y*ml"), path.glob("*/*.y*ml"))
    return path.is_file() or any(map(looks_like_game, islice(near, _MOST_COMPARED)))


class Disk:
    def __init__(
        self,
        path: Path,
        installed: Callable[[], dict[str, Path]],
        giving_way: Container[str],
        reading: Reading,
        desk: Desk | None = None,
    ) -> None:
        self._desk = desk or Desk()
        self._path = _game_file(path)
        self._find_installed = installed
        self._giving_way = giving_way
        self._reading = reading
        self._here = _real(self._desk.folder)
        self._opened: list[Path] = []

    @cached_property
    def _installed(self) -> dict[str, Path]:
        return {name: _game_file(path) for name, path in self._find_installed().items()}

    def top(self) -> Layer:
        at = Span(Source(self._name(_real(self._path.parent) / self._path.name)))
        self._reading.spend("files", 1, at)
        return self._layer(self._path, self._path.name, at)

    def base(self, layer: Layer, name: Scalar) -> Layer:
        text = name.text
        if re.search(r"[/\\]|^\.\.?$", text) or text.lower().endswith(_YAML):
            path = _game_file(self._beside(layer, text, name.span))
            if path.suffix.lower() not in _YAML and os.path.isfile(path):  # noqa: PTH113
                self._confined(path, text, name.span)
                raise Refusal("bad-file", name.span, f"{shown(text)} is not a .yaml file")
        elif own := self._own_game(layer, name):
            path = own
        elif text in self._installed:
            path = self._installed[text]
        else:
            help = choices_help("installed game", text, self._installed)
            help += "\nTo extend a file, give its path, such as ../base/game.yaml."
            message = f"there is no installed game called {shown(text)}"
            raise Refusal("unknown-game", name.span, message, help)
        if _real(path) in self._opened:
            circle = [*self._opened[self._opened.index(_real(path)) :], _real(path)]
            help = f"{', which extends '.join(map(self._name, circle))}."
            raise Refusal("cycle", name.span, "a game cannot extend itself", help)
        return self._layer(path, text, name.span)

    def _own_game(self, layer: Layer, name: Scalar) -> Path | None:
        """The game in a folder of this name: by the file, by its folder, or in the working one."""
        if name.text in self._installed and name.text not in self._giving_way:
            return None
        beside = self._beside(layer, name.text, name.span)
        for folder in (beside, beside.parent.parent / beside.name, self._here / beside.name):
            file = _real(folder / GAME_FILE)
            # A folder called chess may well hold an overlay on the installed chess.
            if self._may_read(file) and file not in self._opened and looks_like_game(file):
                return file
        return None

    def table(self, layer: Layer, name: Scalar) -> Sheet:
        file, sheet = split_sheet(name.text)
        path = self._confined(self._beside(layer, file, name.span), file, name.span)
        # Messages quote a file's lines, so a game may not name just any file as its table.
        if path.suffix.lower() not in _TABLES:
            help = "Save it from your spreadsheet as .csv or .xlsx, and give that file's name."
            raise Refusal("bad-file", name.span, f"{shown(file)} is not a kind of table", help)
        if not is_workbook(file):
            data = self._read(path, file, name.span)
            source = decode(self._name(path), data, self._reading, tidy_cells)
            return Sheet(source.name, source.text, path=path)
        from rulekit.reader.sheets.workbook import read_workbook  # Loads openpyxl, which is slow.

        with self._opening(path, file, name.span):
            return read_workbook(self._name(path), path, sheet, name.span, self._reading)

    def _layer(self, path: Path, written: str, at: Span) -> Layer:
        path = self._confined(path, written, at)
        self._opened.append(path)
        return Layer(decode(self._name(path), self._read(path, written, at), self._reading), path)

    def _name(self, path: Path) -> str:
        inside = path.is_relative_to(self._here)
        return path.relative_to(self._here).as_posix() if inside else str(path)

    def _beside(self, layer: Layer, written: str, at: Span) -> Path:
        if PureWindowsPath(written).anchor:
            help = "Give the path from this file's folder, so that the game works on any computer."
            raise Refusal("outside-folder", at, f"{shown(written)} is an absolute path", help)
        if "\0" in written or len(written) > _LONGEST_PATH:
            raise Refusal("missing-file", at, f"there is no file called {shown(written)}")
        folder = (layer.path or self._path).parent
        relative = written.replace("\\", "/")
        # Files copied from a Mac may spell the accents in their names in two parts.
        decomposed = folder / unicodedata.normalize("NFD", relative)
        is_decomposed = not os.path.lexists(folder / relative) and os.path.lexists(decomposed)
        return decomposed if is_decomposed else folder / relative

    def _may_read(self, real: Path) -> bool:
        if real.is_relative_to(_real(self._path.parent)) or real.is_relative_to(self._here):
            return True
        return any(real.is_relative_to(_real(game.parent)) for game in self._installed.values())

    def _confined(self, path: Path, written: str, at: Span) -> Path:
        """Checked first, so that a refusal does not tell whether the file exists."""
        if self._may_read(real := _real(path)):
            return real
        help = (
            "A game may read only from its own folder, the working folder and installed games.\n"
            "Copy the file there, or run rulekit from a folder that holds both."
        )
        raise Refusal("outside-folder", at, f"{shown(written)} leads outside the game", help)

    @contextmanager
    def _opening(self, path: Path, written: str, at: Span) -> Iterator[None]:
        try:
            # Opening a pipe or a device could wait for ever.
            if path not in self._desk.unsaved and not stat.S_ISREG(path.stat().st_mode):
                raise Refusal("bad-file", at, f"{shown(written)} is not an ordinary file")
            yield
        except (FileNotFoundError, NotADirectoryError):
            message = f"there is no file called {shown(written)}"
            raise Refusal("missing-file", at, message, self._near(path)) from None
        except OSError as error:
            message = f"{shown(written)} cannot be read: {error.strerror}"
            raise Refusal("bad-file", at, message) from None

    def _read(self, path: Path, written: str, at: Span) -> bytes:
        with self._opening(path, written, at):
            data = _first_bytes(path, self._desk.unsaved.get(path))
        if len(data) > limits.FILE_BYTES:
            message = f"{shown(written)} is larger than {limits.FILE_BYTES:,} bytes"
            raise Refusal("too-large", at, message)
        self._reading.spend("bytes", len(data), at)
        return data

    def _near(self, path: Path) -> str:
        try:
            names = sorted(file.name for file in islice(path.parent.iterdir(), _MOST_COMPARED))
        except OSError:
            names = []
        return f"It was looked for at {self._name(path)}. {did_you_mean(path.name, names)}".strip()


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this leaves a loop of links for the reading to report."""
    return Path(os.path.realpath(path))


def _game_file(path: Path) -> Path:
    # Unlike `Path.is_dir`, this does not raise for a name that is too long.
    return path / GAME_FILE if os.path.isdir(path) else path  # noqa: PTH112
