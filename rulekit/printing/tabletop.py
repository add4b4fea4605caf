"""Names and lays out the pictures for a virtual tabletop."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path

from rulekit.printing.marks import DOTS_IN_AN_INCH, Drawing, Mark, Placed, Size
from rulekit.printing.parts import Part, Parts

COLUMNS, ROWS = 10, 7
# In pixels. Tabletops scale larger textures down, or refuse them.
_LONGEST_SIDE = 4096
_PIXEL = 25.4 / DOTS_IN_AN_INCH
_LONGEST_NAME = 50


def pictures_of(cards: Sequence[Part], others: Sequence[Part], size: Size) -> dict[str, Drawing]:
    """By the name of its file, each page to draw."""
    files: dict[str, Drawing] = {}
    taken: dict[str, int] = {}

    def add(drawing: Drawing, *words: str) -> None:
        name = stem = _safe(" ".join(words))
        while f"{name}.png" in files:
            taken[stem] = taken.get(stem, 1) + 1
            name = f"{stem}-{taken[stem]}"
        files[f"{name}.png"] = drawing

    for name, sheet in _sheets(cards, size):
        add(sheet, name)
    for part in (*cards, *others):
        kind = part.form if part.form in ("card", "board") else "piece"
        sides = part.flat or [part.front]
        for number, side in enumerate(sides, 1):
            add(_alone(side), kind, part.label, str(number) * (len(sides) > 1))
    for back, part in {part.back: part for part in reversed((*cards, *others))}.items():
        if back:
            add(_alone(back), "back", part.group)
    return files


def own_pictures(parts: Parts) -> set[Path]:
    """The files that the game's faces may be drawn from, which must not be written over."""
    names = {name for _, name in parts.look.pictures_named() if "\0" not in name}
    return {Path(os.path.realpath(home / name)) for home in parts.folder.paths for name in names}


def _safe(name: str) -> str:
    """Letters and digits of any script, which no file system refuses or takes for another name."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in folded)
    return re.sub(" +", "-", "".join(kept)[:_LONGEST_NAME].strip())


def _in_pixels(size: Size, columns: int = 1, rows: int = 1) -> tuple[Size, float]:
    """A size of whole pixels, so small that this many fit a picture, and the scale for it."""
    scale = min(
        1, _LONGEST_SIDE // columns * _PIXEL / size[0], _LONGEST_SIDE // rows * _PIXEL / size[1]
    )
    width, height = (max(1, round(side * scale / _PIXEL)) * _PIXEL for side in size)
    return (width, height), scale


def _alone(drawing: Drawing) -> Drawing:
    size, scale = _in_pixels(drawing.size)
    return Drawing(size, [Placed(drawing, (size[0] / 2, size[1] / 2), scale=scale)])


def _sheets(cards: Sequence[Part], size: Size) -> Iterator[tuple[str, Drawing]]:
    """Every copy, row by row. A sheet whose cards differ from behind has a sheet of backs too."""
    (width, height), scale = _in_pixels(size, COLUMNS, ROWS)

    def sheet(drawings: Sequence[Drawing | None]) -> Drawing:
        marks: list[Mark] = [
            Placed(drawing, ((n % COLUMNS + 0.5) * width, (n // COLUMNS + 0.5) * height), 0, scale)
            for n, drawing in enumerate(drawings)
            if drawing
        ]
        return Drawing((COLUMNS * width, ROWS * height), marks)

    copies = [card for card in cards for _ in range(card.count)]
    for number, first in enumerate(range(0, len(copies), COLUMNS * ROWS), 1):
        some = copies[first : first + COLUMNS * ROWS]
        yield f"sheet {number}", sheet([card.front for card in some])
        if len({card.back for card in some}) > 1:
            yield f"sheet {number} backs", sheet([card.back for card in some])
