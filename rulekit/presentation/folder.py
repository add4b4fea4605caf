"""Reads the pictures and the rules.md that lie in a game's folder, and nothing outside it."""

import hashlib
import os
import stat
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path, PurePath, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from rulekit.api import Game, installed_games, rulebook_of
from rulekit.model import limits
from rulekit.presentation.pictures import Picture, built_in, drawn, is_file, picture_in
from rulekit.presentation.svg import BadPicture
from rulekit.reader.disk import GAME_FILE
from rulekit.reader.origin import Layer

_FONTS = (".ttf", ".otf", ".ttc")


class Unusable(Exception):
    """`code` is that of a diagnostic. The message is the rest of a sentence that names the file."""

    def __init__(self, code: str, why: str) -> None:
        super().__init__(why)
        self.code = code


class Summary(NamedTuple):
    size: int
    digest: str
    disarmed: bool


@dataclass(frozen=True)
class Folder:
    """`paths` are the folders of a game's files, from the base's to the overlay's."""

    paths: tuple[Path, ...] = ()

    @classmethod
    def of(cls, game: Game) -> "Folder":
        """A game from a record has no folder, unless it is an installed one."""
        homes = (_home(layer) for layer in rulebook_of(game).files.layers)
        return cls(tuple(dict.fromkeys(home for home in homes if home)))

    def picture(self, name: str, colour: str = "") -> Picture | None:
        """`colour` is for a built-in one."""
        try:
            return self.demand(name, colour)
        except Unusable:
            return None

    def demand(self, name: str, colour: str = "") -> Picture:
        """As `picture`, but raises Unusable."""
        return drawn(name, colour) if name in built_in() else _picture(*self._picture_file(name))

    def _picture_file(self, name: str) -> tuple[Path, object]:
        if not is_file(name):
            raise Unusable("missing-file", "is neither built in, nor a PNG, JPEG or SVG file")
        path = self._find(name)
        return path, _stamp(path)

    def font(self, name: str) -> bytes:
        """Raises Unusable. Whoever draws with it checks that it is a font."""
        if not name.lower().endswith(_FONTS):
            raise Unusable("bad-file", "is not a TTF, OTF or TTC file")
        return contents(self._find(name), limits.FONT_BYTES)

    def _find(self, name: str) -> Path:
        """An overlay's file comes before its base's."""
        for folder in reversed(self.paths):
            if path := inside(folder, name):
                return path
        raise Unusable("missing-file", "is not in the game's folder")

    def names_beside(self, name: str) -> Iterator[str]:
        """The files where this one was looked for, to suggest one of them."""
        parent = PurePosixPath(name).parent
        for folder in self.paths:
            with suppress(Unusable, OSError):
                files = path.iterdir() if (path := inside(folder, str(parent))) else iter(())
                yield from (str(parent / file.name) for file in islice(files, limits.PICTURES))

    def gather(self, names: Iterable[str]) -> Iterator[tuple[str, Summary | Unusable]]:
        """Each of these that is not built in, within the limits for one game."""
        count = size = 0
        for name in (name for name in dict.fromkeys(names) if name not in built_in()):
            found: Summary | Unusable
            try:
                if count >= limits.PICTURES:
                    raise Unusable("too-large", f"is beyond a game's {limits.PICTURES:,} pictures")
                found = _summary(*self._picture_file(name))
                if size + found.size > limits.ALL_PICTURES_BYTES:
                    most = f"{limits.ALL_PICTURES_BYTES:,} bytes"
                    raise Unusable("too-large", f"takes the game's pictures beyond {most}")
                count, size = count + 1, size + found.size
            except Unusable as error:
                found = error
            yield name, found


def _home(layer: Layer) -> Path | None:
    if layer.path:
        return layer.path.parent
    name = PurePath(layer.source.name)
    for game in installed_games():
        file = game.path / GAME_FILE if game.path.is_dir() else game.path
        if file.parts[-2:] == name.parts[-2:]:
            with suppress(OSError, ValueError):
                if file.read_text(encoding="utf-8") == layer.source.text:
                    return file.parent
    return None


def inside(folder: Path, name: str) -> Path | None:
    """The real path of a file, or None if there is none. Raises Unusable if it leads outside."""
    outside = Unusable("outside-folder", "leads outside the game's folder")
    if PureWindowsPath(name).anchor or "://" in name:
        raise outside
    relative = name.replace("\\", "/")
    # Files copied from a Mac may spell the accents in their names in two parts.
    for spelling in (relative, unicodedata.normalize("NFD", relative)):
        with suppress(OSError, ValueError):
            real = Path(os.path.realpath(folder / spelling))
            # Checked first, so that a refusal does not tell whether the file exists.
            if not real.is_relative_to(os.path.realpath(folder)):
                raise outside
            if real.exists():
                return real
    return None


def contents(path: Path, most: int) -> bytes:
    """Raises Unusable."""
    try:
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise Unusable("bad-file", "is not an ordinary file")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except OSError as error:
        raise Unusable("bad-file", f"cannot be read: {error.strerror}") from None
    if len(data) > most:
        raise Unusable("too-large", f"is larger than {most:,} bytes")
    return data


def _stamp(path: Path) -> object:
    with suppress(OSError):
        status = path.stat()
        return status.st_mtime_ns, status.st_size, status.st_ino
    return None


@lru_cache(maxsize=32)
def _picture(path: Path, _stamp: object) -> Picture:
    try:
        return picture_in(contents(path, limits.PICTURE_BYTES))
    except BadPicture as error:
        raise Unusable("bad-file", str(error)) from None


# Every browser that joins a table asks for these, so they outlast the pictures themselves.
@lru_cache(maxsize=4 * limits.PICTURES)
def _summary(path: Path, stamp: object) -> Summary:
    picture = _picture(path, stamp)
    return Summary(len(picture.data), hashlib.sha256(picture.data).hexdigest(), picture.disarmed)
