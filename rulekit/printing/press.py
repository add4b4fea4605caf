"""Has Typst turn drawings and chapters into a PDF or into pictures, and notes what went wrong."""

import json
import re
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path as FilePath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import typst

from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import listed, printable
from rulekit.presentation.folder import Unusable
from rulekit.presentation.pictures import SVG, Picture, is_file
from rulekit.presentation.things import Json
from rulekit.printing.artwork import pixels_for, reduced
from rulekit.printing.fonts import Fonts
from rulekit.printing.marks import (
    DOTS_IN_AN_INCH,
    GREY,
    SMALLEST_TYPE,
    Art,
    Drawing,
    Mark,
    Panel,
    Path,
    Pen,
    Placed,
    Size,
    Words,
)
from rulekit.printing.parts import Parts

# The most room that a picture gets in a chapter.
_LARGEST = (170, 70)
_SUFFIXES = {SVG: "svg", "image/png": "png", "image/jpeg": "jpg"}
_TEXT_IN_SVG = re.compile(r"<text\b.*?</text>", re.DOTALL)
# A longer run of letters, such as an address, may break anywhere in a chapter.
_LONG_WORD = re.compile(r"[!-~]{40}(?=[!-~])")
_ON_LETTERS = (
    "\n  Such letters are printed as boxes. Put a font that has them in the game's folder, and"
    "\n  name it in the rule file: look: {font: its-name.ttf}"
)
_ON_CUTS = (
    f"\n  What does not fit even in {SMALLEST_TYPE:g}-point type is cut short. Shorten it, or give"
    "\n  cards a larger --size."
)


class Chapter(NamedTuple):
    """`blocks` are those of `rules_text`, or have the kind `drawing`."""

    name: str
    blocks: Sequence[Json]


@contextmanager
def press_for(parts: Parts) -> Iterator["Press"]:
    """Typst can read only a temporary folder, into which all that it needs is copied."""
    with TemporaryDirectory(prefix="rulekit-") as folder:
        try:
            yield Press(parts, FilePath(folder))
        except RuntimeError as error:  # Typst has no narrower error for all that it does.
            raise UsageError(f"The pages could not be set: {error}") from None


class Press:
    def __init__(self, parts: Parts, root: FilePath) -> None:
        self._parts, self._root = parts, root
        self._fonts = Fonts(parts, root / "fonts")
        for template in FilePath(__file__).parent.glob("*.typ"):
            shutil.copyfile(template, root / template.name)
        self._write("families.json", self._fonts.families)
        self._files: dict[tuple[str, str, tuple[int, int]], str | Unusable] = {}
        # For each thing that is wrong, the names of the drawings that have it.
        self._faults: dict[str, dict[str, None]] = defaultdict(dict)
        self._lacking: dict[str, dict[str, None]] = defaultdict(dict)
        self._notes: list[str] = []
        self._cut: dict[tuple[str, str], None] = {}
        self._numbers: dict[Drawing, int] = {}
        self._drawings: list[Json] = []
        self._unfitted: list[tuple[Json, str]] = []

    def pdf(self, pages: Sequence[Drawing], chapters: Sequence[Chapter], paper: Size) -> bytes:
        set_chapters = [{"size": paper, "blocks": self._prose(c.blocks, c.name)} for c in chapters]
        document = self._compiler(pages, set_chapters).compile(format="pdf", pdf_tags=False)
        assert isinstance(document, bytes)
        return document

    def pictures(self, pages: Sequence[Drawing]) -> list[bytes]:
        made = self._compiler(pages, []).compile(format="png", ppi=DOTS_IN_AN_INCH)
        assert made is not None
        return made if isinstance(made, list) else [made]

    @property
    def warnings(self) -> list[str]:
        """Sentences, of which some end in lines of advice."""
        found = [*self._fonts.warnings, *self._notes]
        found += [f"{fault}. It is on {listed(names)}." for fault, names in self._faults.items()]
        alike = defaultdict(list)
        for name, letters in self._lacking.items():
            alike[tuple(letters)].append(name)
        for lacking, names in alike.items():
            named = listed(f"{letter} (U+{ord(letter):04X})" for letter in lacking)
            found.append(f"no font has {named}, on {listed(names)}.")
        if alike:
            found[-1] += _ON_LETTERS
        found += [f'the text "{text}" does not fit on {name}.' for name, text in self._cut]
        if self._cut:
            found[-1] += _ON_CUTS
        return found

    def _write(self, name: str, data: object) -> None:
        (self._root / name).write_text(json.dumps(data), encoding="utf-8")

    def _open(self, template: str) -> typst.Compiler:
        return typst.Compiler(self._root / template, self._root, self._fonts.book)

    def _compiler(self, pages: Sequence[Drawing], chapters: list[Json]) -> typst.Compiler:
        numbers = [self._number(page, "a page") for page in pages]
        self._fit()
        title = _harmless(self._parts.game.name)
        job = {"title": title, "drawings": self._drawings, "pages": numbers, "chapters": chapters}
        self._write("pages.json", job)
        return self._open("pages.typ")

    def _fit(self) -> None:
        """Gives each text the size at which it fits. Equal ones are measured once."""
        alike = defaultdict(list)
        for mark, name in self._unfitted:
            job = {key: mark[key] for key in ("text", "size", "style", "backwards")}
            job |= {"width": mark["box"][2], "height": mark["box"][3]}
            job["least"] = min(SMALLEST_TYPE, mark["size"])
            alike[tuple(job.items())].append((mark, name))
        self._write("fit.json", list(map(dict, alike)))
        answers = json.loads(self._open("fit.typ").query("<fitted>", field="value", one=True))
        for users, (text, size, is_cut) in zip(alike.values(), answers, strict=True):
            for mark, name in users:
                if is_cut:
                    self._cut[name, _opening(mark["text"])] = None
                mark.update(text=text, size=size)
        self._unfitted.clear()

    def _number(self, drawing: Drawing, within: str) -> int:
        if drawing not in self._numbers:
            name = drawing.name or within
            marks = [coded for mark in drawing.marks for coded in self._coded(mark, name)]
            self._numbers[drawing] = len(self._drawings)
            self._drawings.append(
                {"size": drawing.size, "clipped": drawing.clipped, "marks": marks}
            )
        return self._numbers[drawing]

    def _coded(self, mark: Mark, name: str) -> Iterator[Json]:
        if isinstance(mark, Path):
            look = {"pen": mark.pen, "fill": mark.fill, "closed": mark.closed}
            yield {"kind": "path", "points": mark.points} | look
            return
        x, y, width, height = mark.box
        box = x, y, max(0.1, round(width, 3)), max(0.1, round(height, 3))
        match mark:
            case Panel(_, fill, pen, radius):
                yield {"kind": "panel", "box": box, "fill": fill, "pen": pen, "radius": radius}
            case Placed(drawing, _, turn, scale):
                how = {"box": box, "turn": turn, "scale": scale}
                yield {"kind": "placed", "drawing": self._number(drawing, name)} | how
            case Words(text, _, size, colour, style, align, turn) if text.strip():
                coded: Json = {
                    "kind": "words",
                    "box": box,
                    "text": self._checked(text.strip(), name),
                }
                coded |= {"size": max(SMALLEST_TYPE, round(size, 2)), "colour": colour}
                coded |= {"style": style, "align": align, "turn": turn}
                coded["backwards"] = _is_backwards(text)
                self._unfitted.append((coded, name))
                yield coded
            case Art(picture, room, colour, turn):
                if file := self._file(picture, colour, room[2:], name):
                    yield {"kind": "art", "box": box, "file": file, "turn": turn}
                else:
                    gap = Panel(room, pen=Pen(GREY, dashed=True))
                    for each in (gap, Words(picture, room.shrunk(0.9), 8, GREY)):
                        yield from self._coded(each, name)

    def _checked(self, text: str, name: str) -> str:
        text = _harmless(text)
        if lacking := self._fonts.lacking(text):
            self._lacking[name] |= dict.fromkeys(lacking)
        return text

    def _file(self, picture: str, colour: str, room: Size, name: str) -> str | None:
        is_raster = is_file(picture) and not picture.lower().endswith(".svg")
        key = (
            picture,
            "" if is_file(picture) else colour,
            pixels_for(room if is_raster else _LARGEST),
        )
        if key not in self._files:
            try:
                self._files[key] = self._copied(*key)
            except Unusable as error:
                self._files[key] = error
        found = self._files[key]
        if isinstance(found, Unusable):
            self._faults[f'the picture "{picture}" {found}'][name] = None
            return None
        return found

    def _copied(self, name: str, colour: str, pixels: tuple[int, int]) -> str:
        picture = self._parts.folder.demand(name, colour)
        if picture.media_type != SVG:
            picture = reduced(picture, pixels)
        file = f"picture-{len(self._files)}.{_SUFFIXES[picture.media_type]}"
        (self._root / file).write_bytes(picture.data)
        if picture.media_type == SVG and is_file(name):
            self._try(picture, file, f'the picture "{name}"')
        return file

    def _try(self, svg: Picture, file: str, name: str) -> None:
        """Alone, since one that Typst refuses would stop all the pages. Raises Unusable."""
        trial = f'#image("{file}", width: 1cm, height: 1cm)'
        (self._root / "trial.typ").write_text(trial, encoding="utf-8")
        try:
            self._open("trial.typ").compile(format="pdf")
        except typst.TypstError as error:
            raise Unusable("bad-file", f"cannot be drawn: {error.message}") from None
        if svg.disarmed:
            self._notes.append(f"{name} has a script or refers outside itself. That is left out.")
        for text in _TEXT_IN_SVG.findall(svg.data.decode()):
            self._checked(text, name)

    def _prose(self, data: Any, name: str) -> Any:
        if isinstance(data, list | tuple):
            return [self._prose(item, name) for item in data]
        if isinstance(data, Drawing):
            return self._number(data, name)
        if not isinstance(data, dict):
            return data
        coded = {key: self._prose(value, name) for key, value in data.items()}
        if "kind" in data:
            coded["backwards"] = data["kind"] != "code" and _is_backwards(_words_in(data))
        if "picture" in data and (file := self._file(data["picture"], "", _LARGEST, name)):
            return coded | {"file": file, "is_drawn": not is_file(data["picture"])}
        if "text" in data:
            coded["text"] = _LONG_WORD.sub("\\g<0>\u200b", self._checked(data["text"], name))
        return coded


def _harmless(text: str) -> str:
    return "\n".join(map(printable, text.replace("\r\n", "\n").split("\n")))


def _opening(text: str) -> str:
    words = " ".join(text.split())
    return words if len(words) <= 30 else f"{words[:30]}…"


def _words_in(data: object) -> str:
    if isinstance(data, dict):
        return data.get("text") or _words_in(list(data.values()))
    return "".join(map(_words_in, data)) if isinstance(data, list) else ""


def _is_backwards(text: str) -> bool:
    """Whether its first letter is of a script that runs from right to left."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)
