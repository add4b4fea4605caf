"""What one seat sees now, as JSON-ready data. docs/programming/python-api.md lists the keys."""

from rulekit.engine.knowledge import sight
from rulekit.engine.notation.phrases import Json, Words
from rulekit.engine.place_views import PlaceViews, variables_of
from rulekit.engine.shared_views import sharing_for
from rulekit.runtime.asks import sealers
from rulekit.runtime.legality import NOTHING, given_to
from rulekit.runtime.table import Table, refuel


def view(table: Table, seat: int | None, is_only_read: bool = False) -> Json:
    """One that is only read may share parts with other views."""
    layout, ask = table.layout, table.pending
    words = Words(layout, seat)
    offers = ask.offers if ask else ()
    places = PlaceViews(table, words, sharing_for(layout, is_only_read))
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
            places.zone(place)
            for zone in layout.zones.values()
            for row in dict.fromkeys(zone.places)
            for place in row
        ],
        "boards": places.boards(),
        "variables": variables_of(table, words, "game", 0),
        "player_variables": [
            variables_of(table, words, "player", other) for other in range(layout.players)
        ],
        "result": _result(table),
    }
    if table.program.teams or layout.teams:
        found["teams"] = teams(table)
        found["team_variables"] = {
            name: variables_of(table, words, "team", table.box.captains[seats[0]])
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
