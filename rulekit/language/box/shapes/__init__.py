"""The shapes of board. Each module reads its own keys, and fills in the one description."""

from rulekit.language.box.shapes import graph, grid, hexes, lines, square_map, track
from rulekit.language.box.shapes.plan import Form

# Of those whose key a board has, the first is its shape.
FORMS: tuple[Form, ...] = (
    hexes.FORM,
    lines.FORM,
    graph.FORM,
    grid.FORM,
    track.FORM,
    square_map.FORM,
)
