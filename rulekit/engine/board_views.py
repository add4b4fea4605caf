"""A board in a view: how it is laid out, and what each of its sites holds."""

from collections.abc import Callable

from rulekit.engine.notation.phrases import Json
from rulekit.model.layout import Board, Layout


def board_view(layout: Layout, board: Board, contents: Callable[[int], Json]) -> Json:
    """`contents` gives the variables and the pieces of a place, as the viewer sees them."""
    places = layout.places
    cells = [
        {
            "id": places[cell].id,
            "column": column,
            "row": row,
            "attributes": {
                name: value
                for name, value in places[cell].attributes.items()
                if name not in ("column", "row")
            },
            **contents(cell),
        }
        for (column, row), cell in board.cell_at.items()
    ]
    return {
        "name": board.name,
        "kind": board.kind,
        "columns": board.columns,
        "rows": board.rows,
        "cells": cells,
    }
