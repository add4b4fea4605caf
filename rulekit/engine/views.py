"""What one seat sees now, as JSON-ready data. docs/python-api.md lists the keys."""

from functools import partial

from rulekit.engine.board_views import board_view
from rulekit.engine.knowledge import sight
from rulekit.engine.notation.phrases import Json, Words
from rulekit.model.layout import Holder
from rulekit.runtime.asks import sealers
from rulekit.runtime.table import Table, refuel


def view(table: Table, seat: int | None) -> Json:
    layout, ask = table.layout, table.pending
    words = Words(layout, seat)
    offers = ask.offers if ask else ()
    return {
        "game": layout.title,
        "players": layout.players,
        "seat": seat,
        "turn": table.turn,
        "waiting": table.waiting[:],
        "eliminated": [other for other in range(layout.players) if other not in table.players],
        "asking": ask.mode if ask else None,
        "actions": list(dict.fromkeys(offer.action.name for offer in offers)),
        "sealed": sealers(table) if ask else [],
        "own_sealed": table.observer.sealed_texts.get(seat) if table.observer else None,
        "zones": [
            _zone(table, words, place)
            for zone in layout.zones.values()
            for row in dict.fromkeys(zone.places)
            for place in row
        ],
        "boards": [
            board_view(layout, board, partial(_site, table, words))
            for board in layout.boards.values()
        ],
        "variables": _variables(table, words, "game", 0),
        "player_variables": [
            _variables(table, words, "player", other) for other in range(layout.players)
        ],
        "result": _result(table),
    }


def _variables(table: Table, words: Words, holder: Holder, number: int) -> Json:
    return {
        variable.name: words.json(
            sight.freeze(table, table.variable(variable, number), variable.type),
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


def _site(table: Table, words: Words, place: int) -> Json:
    return {
        "variables": _variables(table, words, "cell", place),
        "pieces": _pieces(table, words, place) if table.at[place] else [],
    }


def sheet(table: Table) -> dict[str, list[int]]:
    """Each scoring row's points, by seat."""
    if table.observer and table.observer.sheet is not None:
        return {name: points[:] for name, points in table.observer.sheet.items()}
    refuel(table)
    seats = range(table.layout.players)
    return {
        name: [row(table, seat) for seat in seats] for name, row in table.program.scoring.items()
    }


def _result(table: Table) -> Json | None:
    outcome = table.outcome
    if outcome is None:
        return None
    return {
        "winners": list(outcome.winners),
        "draw": outcome.draw,
        "ending": outcome.ending,
        "scores": list(outcome.scores),
        "sheet": sheet(table),
    }
