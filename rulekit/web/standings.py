"""How a table stands, for a list of tables or an invitation. A spectator could tell all of it."""

from rulekit.web.frames import Json
from rulekit.web.hall import Hall
from rulekit.web.limits import Refusal
from rulekit.web.presence import free_seats, marked_sitters
from rulekit.web.room import Room


async def standing(room: Room) -> Json:
    """A finished table is not opened for this."""
    found: Json = {"sitters": room.ticket.setup["seats"], "waiting": [], "free": []}
    if not room.ticket.over:
        match = await room.glance()
        found = {
            "title": match.state.game.name,
            "about": match.state.game.about,
            "sitters": marked_sitters(match, room.ticket),
            "waiting": list(match.state.waiting),
            "free": free_seats(match, room.ticket),
        }
    ticket = room.ticket
    return found | {
        "variants": ticket.setup["variants"],
        "clock": ticket.setup.get("clock", 0),
        "watch": ticket.watch,
        "over": ticket.over,
        "winners": ticket.winners,
        "uploaded": ticket.uploaded,
        "rematch": room.rematch and room.rematch.ticket.watch,
    }


async def standing_at(hall: Hall, link: str) -> Json:
    try:
        room, seats = hall.find(link)
        return await standing(room) | {"mine": list(seats)}
    except Refusal as refusal:
        return {"reason": str(refusal), "gone": refusal.status == 404}
