"""Words the moves on offer: as briefly as they can be typed, and with what their cards say."""

import re
from collections.abc import Sequence

from rulekit.cli.drawing.look import Look
from rulekit.model.layout import seat_name
from rulekit.presentation.things import Json


def shortened(move: str, view: Json) -> str:
    """The mover's own zones and boards need no seat, and a game's only board needs no name."""
    own = f"{seat_name(view['seat'])}."
    boards = {board["name"] for board in view["boards"]}
    optional = f"({re.escape(boards.pop())}\\.)?" if len(boards) == 1 else ""
    return re.sub(rf"(?<!\S){re.escape(own)}{optional}", "", move)


def notes_on(choices: Sequence[Sequence[str]], view: Json, look: Look) -> list[str]:
    """For the ids that each choice names, what the first card says. It is said only once.

    The cards that the viewer holds are left out, since the table has their words.
    """
    readings = {
        name: look.reading(piece)
        for zone in view["zones"]
        if not is_held(zone, view, look)
        for piece in zone["pieces"]
        for name in (piece["id"], *[zone["id"]] * ("key" in zone))
    }
    notes, said = [], set()
    for targets in choices:
        target = next((target for target in targets if readings.get(target)), "")
        notes.append("" if target in said else readings.get(target, ""))
        said.add(target)
    return notes


def team_of(zone: Json, view: Json) -> str | None:
    """A seat that is in no team has a `per_team` zone to itself."""
    team = zone.get("team")
    return team if team in view.get("teams", {}) else None


def is_held(zone: Json, view: Json, look: Look) -> bool:
    """Whether a zone is drawn as the viewer's hand."""
    team = team_of(zone, view)
    owners = view["teams"][team] if team else [zone["owner"]]
    is_mine = zone["owner"] is not None and view["seat"] in owners and zone["layout"] != "spread"
    is_private = zone["seen_by"] in ("owner", "team") or zone["name"] == "hand"
    return is_mine and (is_private or any(look.face_of(piece).squares for piece in zone["pieces"]))
