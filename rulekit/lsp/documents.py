"""The editor's texts and the games that they belong to, each analysed once until it changes."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from rulekit.api.loader import open_files
from rulekit.lsp.analysis import Analysis
from rulekit.lsp.symbols import place_of
from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, Report, RuleError
from rulekit.plugins.registry import PLUGIN_FILE
from rulekit.reader import GameFiles, looks_like_game
from rulekit.reader.origin import Desk

MOST_FOLDERS = 5_000
_MOST_MENDED = 5
_SKIPPED_FOLDERS = ("node_modules", "__pycache__", "site-packages")
_SHEETS = (".csv", ".tsv", ".tab", ".txt")
_LINE_END = re.compile(r"\r\n|\r|\n")


def lines_of(text: str) -> list[str]:
    """As the protocol parts them."""
    return _LINE_END.split(text)


def paths_of(files: GameFiles) -> set[Path]:
    sheets = [sheet.path for layer in files.layers for sheet in layer.tables.values()]
    return set(filter(None, [layer.path for layer in files.layers] + sheets))


def read_game(path: Path, desk: Desk) -> GameFiles:
    """Raises RuleError if the files cannot be read at all."""
    return open_files(path, Report(), desk)


def read_mended(path: Path, desk: Desk) -> tuple[GameFiles | None, tuple[Diagnostic, ...]]:
    """Leaves out unsaved lines that stop the reading. Also gives what stopped it at first."""
    refusals: tuple[Diagnostic, ...] = ()
    for _ in range(_MOST_MENDED):
        try:
            return read_game(path, desk), refusals
        except RuleError as error:
            refusals = refusals or error.diagnostics
            texts = dict(desk.unsaved)
            for place in (place_of(found.span, desk.folder) for found in error.diagnostics):
                if lines := place.path in texts and lines_of(texts[place.path]):
                    lines[min(place.line, len(lines) - 1)] = ""
                    texts[place.path] = "\n".join(lines)
            if texts == desk.unsaved:
                break
            desk = replace(desk, unsaved=texts)
    return None, refusals


@dataclass
class Opened:
    """With `refusals`, any `analysis` is of what is left without the lines at fault."""

    path: Path
    folder: Path
    analysis: Analysis | None
    refusals: tuple[Diagnostic, ...]
    stamps: dict[Path, object]


class Documents:
    """All paths are real ones."""

    def __init__(self) -> None:
        self.folders: list[Path] = []
        self.texts: dict[Path, str] = {}
        self._opened: dict[Path, Opened] = {}
        self._users: dict[Path, list[Path]] = {}

    def desk_for(self, path: Path) -> Desk:
        holding = (folder for folder in self.folders if path.is_relative_to(folder))
        return Desk(min(holding, default=Path.cwd().resolve()), dict(self.texts))

    def forget(self, files_came_or_went: bool = False) -> None:
        """A game that could not be read whole may have been waiting for any file."""
        self._opened = {
            path: opened
            for path, opened in self._opened.items()
            if opened.analysis and not opened.refusals and not opened.analysis.files.diagnostics
        }
        if files_came_or_went:
            self._opened = {path: o for path, o in self._opened.items() if path in self.texts}
            self._users.clear()

    def _stamp(self, path: Path) -> object:
        with suppress(OSError):
            return self.texts[path] if path in self.texts else path.stat().st_mtime_ns
        return None

    def game(self, path: Path) -> Opened:
        known = self._opened.get(path)
        if known and all(self._stamp(file) == stamp for file, stamp in known.stamps.items()):
            return known
        desk = self.desk_for(path)
        files, refusals = read_mended(path, desk)
        read = paths_of(files) | {f / PLUGIN_FILE for f in files.folders} if files else {path}
        analysis = Analysis(files, desk.folder) if files else None
        stamps = {file: self._stamp(file) for file in read}
        self._opened[path] = Opened(path, desk.folder, analysis, refusals, stamps)
        return self._opened[path]

    def games_of(self, path: Path) -> list[Path]:
        """The file itself, or for a sheet the games that name it."""
        if looks_like_game(path, self.texts.get(path)):
            return [path]
        if path.suffix.lower() not in _SHEETS:
            return []
        if not self._users.get(path):
            self._users[path] = [
                game
                for game, files in self._readable(path, path.name)
                if any(sheet.path == path for sheet in files.layers[-1].tables.values())
            ]
        return self._users[path]

    def _readable(self, near: Path, naming: str = "") -> Iterator[tuple[Path, GameFiles]]:
        for game in self.all_games(near)[0]:
            may_name = not naming.isascii() or naming in self.ascii_of(game)
            if may_name and (files := read_mended(game, self.desk_for(game))[0]):
                yield game, files

    def ascii_of(self, path: Path) -> str:
        """Enough of a file to look for plain words in, whatever its encoding."""
        with suppress(OSError):
            if path not in self.texts and path.stat().st_size <= limits.FILE_BYTES:
                return path.read_bytes().replace(b"\0", b"").decode("ascii", "ignore")
        return self.texts.get(path, "")

    def home_of(self, path: Path) -> Path:
        """Where the games that may bear on this file are looked for."""
        folder = self.desk_for(path).folder
        is_workspace = folder in self.folders and path.is_relative_to(folder)
        return folder if is_workspace else path.parent

    def all_games(self, near: Path) -> tuple[list[Path], bool]:
        """Those in the workspace, and whether it was small enough to be searched whole."""
        walk, found = os.walk(self.home_of(near)), dict.fromkeys(self.texts)
        for folder, inner, names in islice(walk, MOST_FOLDERS):
            inner[:] = sorted(n for n in inner if n[0] != "." and n not in _SKIPPED_FOLDERS)
            files = (Path(folder, name) for name in sorted(names) if name.lower().endswith("ml"))
            found |= dict.fromkeys(Path(os.path.realpath(file)) for file in files)
        games = [path for path in found if looks_like_game(path, self.texts.get(path))]
        return games, next(walk, None) is None

    def family(self, path: Path) -> list[Opened]:
        """The file's games, their bases, and all that share a file with one of these."""
        unrelated = {game: paths_of(files) for game, files in self._readable(path)}
        members, shared = dict.fromkeys(self.games_of(path)), {path}
        while related := [game for game, read in unrelated.items() if read & shared]:
            for game in related:
                members[game] = None
                shared |= unrelated.pop(game)
        members |= dict.fromkeys(sorted(file for file in shared if looks_like_game(file)))
        return [self.game(game) for game in members]
