"""What one seat sees now, as JSON-ready data. docs/programming/python-api.md lists the keys."""

from functools import partial

from rulekit.engine.board_views import board_views
from rulekit.engine.knowledge import hints, sight
from rulekit.engine.knowledge.memory import ANY_FRONT
from rulekit.engine.notation.phrases import Json, Words, with_families
from rulekit.model.layout import Holder, Variable
from rulekit.model.types import Value
from rulekit.runtime.asks import sealers
from rulekit.runtime.legality import NOTHING, given_to
from rulekit.runtime.table import Table, refuel


def view(table: Table, seat: int | None) -> Json:
    layout, ask = table.layout, table.pending
    words = Words(layout, seat)
    offers = ask.offers if ask else ()
    found = {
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
        "boards": board_views(layout, partial(_site, table, words)),
        "variables": _variables(table, words, "game", 0),
        "player_variables": [
            _variables(table, words, "player", other) for other in range(layout.players)
        ],
        "result": _result(table),
    }
    if table.program.teams or layout.teams:
        found["teams"] = teams(table)
        found["team_variables"] = {
            name: _variables(table, words, "team", table.box.captains[seats[0]])
            for name, seats in layout.teams.items()
            if seats
        }
    if (text := prompt(table, seat)) is not None:
        found["prompt"] = text
    return found


def teams(table: Table) -> dict[str, list[int]]:
    """The seats of each team that all may know."""
    if table.observer and table.observer.teams is not None:
        return {name: seats[:] for name, seats in table.observer.teams.items()}
    refuel(table)
    fixed = {name: sorted(seats) for name, seats in table.layout.teams.items()}
    public = (team for team in table.program.teams if table.over or not team.is_secret)
    return fixed | {team.name: sorted(team.members(table)) for team in public}


def prompt(table: Table, seat: int | None, words: Words | None = None) -> str | None:
    """The words with which the rules ask a waiting seat, if they have any."""
    ask = table.pending
    for offer in ask.offers if ask and seat in table.waiting else ():
        if offer.action.prompt:
            refuel(table)
            parts = offer.action.prompt(table, seat, given_to(offer, table.given), NOTHING)
            return (words or Words(table.layout, seat)).sentence(sight.frozen_parts(table, parts))
    return None


def _variables(table: Table, words: Words, holder: Holder, number: int) -> Json:
    """A value that the viewer does not know is left out."""
    return with_families(
        {
            variable.name: _value(table, words, variable, number)
            for variable in table.layout.variables
            if variable.holder == holder and words.is_among(sight.knowers(table, variable, number))
        }
    )


def _value(table: Table, words: Words, variable: Variable, holder: int) -> Value:
    frozen = sight.freeze(table, table.variable(variable, holder), variable.type)
    return words.json(frozen, variable.type)


def _pieces(table: Table, words: Words, place: int) -> list[Json]:
    layout, arranged = table.layout, sight.arranged(table, words.seat, place)
    name, pieces = layout.places[place].id, [piece for _, piece in arranged]
    found = [
        {"id": f"{name}[{position}]", "position": position}
        | words.data(sight.glimpse(table, piece))
        for position, piece in arranged
    ]
    if table.box.has_secret_marks:
        for piece, data in zip(pieces, found, strict=True):
            data["variables"] = _variables(table, words, "piece", piece)
    for at, fronts in enumerate(hints.sets_in_view(table, words.seat, place, pieces)):
        known = fronts != ANY_FRONT and hints.narrowed(layout, layout.backs[pieces[at]], fronts)
        if known:
            found[at]["known"] = {
                key: [layout.spelt(value, layout.attributes[key]) for value in left]
                for key, left in known.items()
            }
    return found


def _zone(table: Table, words: Words, number: int) -> Json:
    place = table.layout.places[number]
    names = {"team": place.team, "key": place.key}
    return {
        "id": place.id,
        "name": place.group,
        "owner": place.owner,
        "index": place.index,
        "layout": "spread" if place.spread else "stack",
        "seen_by": place.seen_by,
        "pieces": _pieces(table, words, number),
    } | {key: name for key, name in names.items() if name is not None}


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
