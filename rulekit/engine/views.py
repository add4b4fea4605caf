"""What one seat sees now, as JSON-ready data. docs/python-api.md lists the keys."""

from rulekit.engine.knowledge import sight
from rulekit.engine.notation.phrases import Json, Words
from rulekit.engine.table import Table
from rulekit.model.layout import Board, Holder
from rulekit.model.program import Program


def view(program: Program, table: Table, seat: int | None) -> Json:
    layout, asking = table.layout, table.asking
    words = Words(layout, seat)
    offers = asking.ask.offers if asking else ()
    return {
        "game": layout.title,
        "players": layout.players,
        "seat": seat,
        "turn": table.turn,
        "waiting": list(asking.waiting) if asking else [],
        "eliminated": [other for other in range(layout.players) if other not in table.players],
        "asking": asking.ask.mode if asking else None,
        "actions": list(dict.fromkeys(offer.action for offer in offers)),
        "sealed": sorted(other for other, _ in asking.sealed) if asking else [],
        "own_sealed": table.observer.sealed_texts.get(seat) if table.observer else None,
        "zones": [
            _zone(table, words, place)
            for zone in layout.zones.values()
            for row in zone.places
            for place in row
        ],
        "boards": [_board(table, words, board) for board in layout.boards.values()],
        "variables": _variables(table, words, "game", 0),
        "player_variables": [
            _variables(table, words, "player", other) for other in range(layout.players)
        ],
        "result": _result(program, table),
    }


def _variables(table: Table, words: Words, holder: Holder, number: int) -> Json:
    return {
        variable.name: words.json(
            sight.freeze(table, table.variables[variable.offset + number], variable.type),
            variable.type,
        )
        for variable in table.layout.variables
        if variable.holder == holder
    }


def _pieces(table: Table, words: Words, place: int) -> list[Json]:
    name = table.layout.places[place].id
    return [
        {"id": f"{name}[{position}]", "position": position}
        | words.data(sight.glimpse(table, piece))
        for position, piece in sight.arranged(table, words.seat, place)
    ]


def _zone(table: Table, words: Words, number: int) -> Json:
    place = table.layout.places[number]
    return {
        "id": place.id,
        "name": place.group,
        "owner": place.owner,
        "index": place.index,
        "layout": "spread" if place.spread else "stack",
        "seen_by": place.seen_by,
        "pieces": _pieces(table, words, number),
    }


def _board(table: Table, words: Words, board: Board) -> Json:
    places = table.layout.places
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
            "variables": _variables(table, words, "cell", cell),
            "pieces": _pieces(table, words, cell) if table.at[cell] else [],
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


def sheet(program: Program, table: Table) -> dict[str, list[int]]:
    """Each scoring row's points, by seat."""
    if table.observer and table.observer.sheet is not None:
        return {name: points[:] for name, points in table.observer.sheet.items()}
    table.refuel()
    seats = range(table.layout.players)
    return {name: [row(table, seat) for seat in seats] for name, row in program.scoring.items()}


def _result(program: Program, table: Table) -> Json | None:
    if table.outcome is None:
        return None
    return {
        "winners": list(table.outcome.winners),
        "draw": table.outcome.draw,
        "ending": table.outcome.ending,
        "scores": list(table.outcome.scores),
        "sheet": sheet(program, table),
    }
