"""Makes the boards that a game declares."""

import re
from collections.abc import Iterator
from string import ascii_lowercase
from typing import Literal

from rulekit.language.box.inventory import Attributes, Box, spec_of, word_at
from rulekit.model import limits
from rulekit.model.layout import RESERVED_FOR_CELLS, Board, Place
from rulekit.reader import Entry, Mapping, Scalar

_SHAPES: tuple[Literal["grid", "track", "map"], ...] = ("grid", "track", "map")
Cells = dict[tuple[int, int], Attributes]


def make_boards(game: Mapping, box: Box) -> None:
    boards = game.mapping("boards")
    flat = [entry for entry in boards if spec_of(entry.value).get("track") is None]
    for entry in boards:
        _make_board(entry, box, prefixed=len(flat) > 1)


def _make_board(entry: Entry, box: Box, prefixed: bool) -> None:
    name, spec, layout = entry.key.text, spec_of(entry.value), box.layout
    shapes = [shape for shape in _SHAPES if spec.get(shape) is not None]
    if len(shapes) != 1 and isinstance(entry.value, Mapping):
        message = f"the board {name} needs exactly one of `grid`, `track` and `map`"
        box.report.error("bad-value" if shapes else "missing-key", entry.key.span, message)
    shape = shapes[0] if shapes else "grid"
    legend = spec.entries.get("legend")
    if legend and shape != "map":
        box.report.error("bad-value", legend.key.span, "only a `map` has a legend")
    scalar = spec.scalar(shape)
    cells: Cells = {}
    if scalar:
        cells = _map(scalar, spec, box) if shape == "map" else _SIZED[shape](scalar, box)
    span = entry.key.span
    box.check_room(len(layout.places) + len(cells), limits.PLACES, "places", span)
    for attribute in ("number",) if shape == "track" else ("column", "row"):
        box.note(attribute, 1, span)
    cell_at = {}
    for (column, row), attributes in sorted(cells.items(), key=lambda cell: cell[0][::-1]):
        if shape == "track":
            place_id = f"{name}[{attributes['number']}]"
        else:
            place_id = f"{name}." * prefixed + f"{_letters(column)}{row}"
            attributes = {"column": column, "row": row} | attributes
        cell_at[column, row] = len(layout.places)
        seen_by = word_at(spec, "seen_by", "everyone")
        layout.places.append(
            Place(place_id, name, seen_by, position=(column, row), attributes=attributes)
        )
    columns, rows = (max((cell[axis] for cell in cells), default=0) for axis in (0, 1))
    first = cells.get((1, 1), {}).get("number", 1) if shape == "track" else 1
    layout.boards[name] = Board(name, shape, columns, rows, cell_at, first)


def _letters(column: int) -> str:
    quotient, letter = divmod(column - 1, len(ascii_lowercase))
    return (_letters(quotient) if quotient else "") + ascii_lowercase[letter]


def _grid(scalar: Scalar, box: Box) -> Cells:
    cross = re.search(r"(?<=[\d)])\s*+[xX×]\s*+(?=[\d(])|(?<!\s)\s++[xX×]\s+", scalar.text)
    if cross is None:
        advice = "Write columns by rows, as in `7x6`, or `columns x rows` with options."
        box.report.error("bad-value", scalar.span, "this is not the size of a grid", advice)
        return {}
    columns = box.constants.count(scalar.part(0, cross.start()), least=1)
    rows = box.constants.count(scalar.part(cross.end(), len(scalar.text)), least=1)
    box.check_room(columns * rows, limits.PLACES, "places", scalar.span)
    return {(column, row): {} for column in range(1, columns + 1) for row in range(1, rows + 1)}


def _track(scalar: Scalar, box: Box) -> Cells:
    numbers = box.constants.value(scalar)
    if type(numbers) is int:
        numbers = range(1, numbers + 1)
    if not isinstance(numbers, range) or not numbers:
        if numbers is not None:
            message = "a track is a rising range of numbers, such as `0..10`"
            box.report.error("bad-value", scalar.span, message)
        return {}
    box.check_room(len(numbers), limits.PLACES, "places", scalar.span)
    return {
        (column, 1): {"number": box.note("number", number, scalar.span)}
        for column, number in enumerate(numbers, 1)
    }


_SIZED = {"grid": _grid, "track": _track}


def _drawn(text: str) -> Iterator[tuple[int, int, int]]:
    """The column, row and offset of each character that is not a space."""
    lines = list(re.finditer(r"^.*$", text.rstrip(), re.MULTILINE))
    for down, line in enumerate(lines):
        for found in re.finditer(r"\S", line[0]):
            yield found.start() + 1, len(lines) - down, line.start() + found.start()


def _map(scalar: Scalar, spec: Mapping, box: Box) -> Cells:
    legend: dict[str, Attributes] = {".": {}}
    for entry in spec.mapping("legend"):
        legend[entry.key.text] = box.attributes(spec_of(entry.value), RESERVED_FOR_CELLS)
        if len(entry.key.text) != 1:
            box.report.error("bad-value", entry.key.span, "a legend's key is a single character")
    box.check_room(len("".join(scalar.text.split())), limits.PLACES, "places", scalar.span)
    drawn = scalar.text.rstrip().split("\n")
    area = len(drawn) * max(map(len, drawn))
    box.check_room(area // 4, limits.PLACES, "places, counting a map's gaps", scalar.span)
    cells = {}
    for column, row, offset in _drawn(scalar.text):
        letter = scalar.text[offset]
        if letter not in legend:
            message = f'the legend does not say what "{letter}" is'
            advice = "A dot is a plain cell, and a space is no cell."
            box.report.error("bad-value", scalar.span_at(offset, 1), message, advice)
        cells[column, row] = legend.setdefault(letter, {})
        box.spend(len(legend[letter]), scalar.span)
    return cells


def type_cells(box: Box) -> None:
    for place in box.layout.places:
        place.attributes.update({name: box.typed(name, v) for name, v in place.attributes.items()})
