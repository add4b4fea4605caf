"""Works out the stretches of a board's rim that `look.rims` gives to seats."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from rulekit.presentation.things import Json

_NEAR = 0.02


def rims_of(board: Json, seats: Mapping[str, int]) -> list[Json]:
    """`seats` says whose the top, the bottom, the left and the right are, or some of them.

    A rim's `stretches` are each a cell's id and the point of its outline at which one begins.
    So they still hold once a board is turned, scaled or cropped.
    """
    found: dict[str, list[tuple[str, int]]] = {name: [] for name in seats}
    if seats and board["kind"] != "track":
        for cell, at, facing in _outer_sides(board["cells"]):
            # A corner's slanting side faces two ways, and is drawn once.
            if name := next((name for name in facing if name in seats), None):
                found[name].append((cell["id"], at))
    return [
        {"name": name, "seat": seats[name], "stretches": stretches}
        for name, stretches in found.items()
        if stretches
    ]


def _outer_sides(cells: Sequence[Json]) -> Iterator[tuple[Json, int, list[str]]]:
    """Each side that no other cell shares, with the rims that it could be part of."""
    uses = Counter(middle for cell in cells for middle in _middles(cell))
    columns: dict[int, list[int]] = {}
    for cell in cells:
        columns.setdefault(cell["row"], []).append(cell["column"])
    ends = {row: (min(across), max(across)) for row, across in columns.items()}
    lowest, highest = min(ends, default=0), max(ends, default=0)
    for cell in cells:
        first, last = ends[cell["row"]]
        for at, (x, y) in enumerate(_middles(cell)):
            if uses[x, y] == 1:
                facing = {
                    "top": cell["row"] == highest and y < cell["y"] - _NEAR,
                    "bottom": cell["row"] == lowest and y > cell["y"] + _NEAR,
                    "left": cell["column"] == first and x < cell["x"] - _NEAR,
                    "right": cell["column"] == last and x > cell["x"] + _NEAR,
                }
                yield cell, at, [name for name, faces in facing.items() if faces]


def _middles(cell: Json) -> Iterator[tuple[float, float]]:
    outline = cell["outline"]
    for one, other in zip(outline, [*outline[1:], *outline[:1]], strict=True):
        yield (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
