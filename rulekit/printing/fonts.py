"""The fonts that print uses, and which letters they have. It never looks at the system's."""

import io
import shutil
import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import typst
from fontTools.ttLib import TTFont

from rulekit.model.diagnostics import UsageError
from rulekit.presentation.folder import Unusable
from rulekit.presentation.things import Json
from rulekit.printing.parts import Parts

# matplotlib, which draws the charts of reports, ships these.
_BUNDLED = (
    "DejaVuSans",
    "DejaVuSans-Bold",
    "DejaVuSans-Oblique",
    "DejaVuSans-BoldOblique",
    "DejaVuSerif-Bold",
    "DejaVuSansMono",
    "STIXGeneral",
)
_TEXT, _TITLE, _CODE, _SIGNS = "DejaVu Sans", "DejaVu Serif", "DejaVu Sans Mono", "STIXGeneral"


class Fonts:
    """Copies them into a `home` of their own. A game's fonts come before the bundled ones."""

    def __init__(self, parts: Parts, home: Path) -> None:
        self.warnings: list[str] = []
        self._letters = set(_bundled_letters())
        own = []
        for number, name in enumerate(parts.look.fonts):
            try:
                own += self._adopt(parts.folder.font(name), home / str(number))
            except Unusable as error:
                self.warnings.append(f'the font "{name}" {error}, so it is not used.')
        home.mkdir(exist_ok=True)
        for name in _BUNDLED:
            shutil.copyfile(_bundled() / f"{name}.ttf", home / f"{name}.ttf")
        self.book = typst.Fonts(False, False, [home])
        self.families = {
            "text": [*own, _TEXT, _SIGNS],
            "title": [*own, _TITLE, _TEXT, _SIGNS],
            "code": [_CODE, *own, _TEXT, _SIGNS],
        }

    def _adopt(self, data: bytes, folder: Path) -> list[Json]:
        """Gives its families."""
        folder.mkdir(parents=True)
        (folder / "font.ttf").write_bytes(data)
        families = typst.Fonts(False, False, [folder]).families()
        try:
            letters = _letters_in(data) if families else set()
        except Exception:  # fontTools raises whatever a damaged table happens to cause.
            letters = set()
        if not letters:
            shutil.rmtree(folder)
            raise Unusable("bad-file", "is no TTF, OTF or TTC font that can be read")
        self._letters |= letters
        # A font of emoji, or of one script alone, often has digits and spaces that suit nothing.
        return [{"name": name, "has_latin": ord("a") in letters} for name in families]

    def lacking(self, text: str) -> list[str]:
        return [letter for letter in dict.fromkeys(text) if not self._has(letter)]

    def _has(self, letter: str) -> bool:
        if ord(letter) in self._letters or letter.isspace():
            return True
        # Joiners, marks of direction and selectors steer the others, and have no shape.
        if unicodedata.category(letter) == "Cf" or "SELECTOR" in unicodedata.name(letter, ""):
            return True
        return all(ord(part) in self._letters for part in unicodedata.normalize("NFD", letter))


def _letters_in(data: bytes) -> set[int]:
    with TTFont(io.BytesIO(data), fontNumber=0, lazy=True) as font:
        return set(font.getBestCmap() or ())


@cache
def _bundled_letters() -> frozenset[int]:
    files = (_bundled() / f"{name}.ttf" for name in _BUNDLED)
    return frozenset().union(*(_letters_in(file.read_bytes()) for file in files))


@cache
def _bundled() -> Path:
    """Found without importing matplotlib, which is slow to load."""
    found = find_spec("matplotlib")
    folder = Path(found.origin or "" if found else "").parent / "mpl-data" / "fonts" / "ttf"
    if not all((folder / f"{name}.ttf").is_file() for name in _BUNDLED):
        raise UsageError(
            "Printing needs the fonts that come with matplotlib, and this copy of it has none. "
            "Install it with: pip install --force-reinstall matplotlib"
        )
    return folder
