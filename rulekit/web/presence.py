"""The `present` frame: who is at a table, and what is going on between them."""

from rulekit.api.state import history_of
from rulekit.presentation.look import look_of
from rulekit.web.browser import Browser
from rulekit.web.frames import Json
from rulekit.web.match import Match
from rulekit.web.pacing import Pacer
from rulekit.web.screens import next_at, people_at, sitters
from rulekit.web.store import HUMAN, Ticket


def free_seats(match: Match, ticket: Ticket) -> list[int]:
    if match.state.over:
        return []
    return [s for s, kind in enumerate(match.kinds) if kind == HUMAN and not ticket.links[s]]


def marked_sitters(match: Match, ticket: Ticket) -> list[Json]:
    """With each seat's colour and shape, for pages that have not been sent the game's look."""
    look = look_of(match.state.game, match.state.players)
    return [
        sitter | {"colour": look.seat_colour(seat), "mark": look.seat_mark(seat)}
        for seat, sitter in enumerate(sitters(match, ticket))
    ]


def moment_of(match: Match) -> list[int]:
    """No two moments of a match have the same, though its move count may come round again."""
    return [len(history_of(match.state).marks), match.state.move_count]


def takeback_asked(match: Match, ticket: Ticket) -> Json | None:
    """The takeback that waits for consent. Any move or change of player lets it lapse."""
    asked = ticket.takeback
    # The move count is looked at first, since counting the marks reads the whole history.
    if not asked or not asked["needs"] or asked["moment"][-1] != match.state.move_count:
        return None
    return asked if asked["moment"] == moment_of(match) else None


def for_all(match: Match, ticket: Ticket, pacer: Pacer, present: set[int]) -> Json:
    """Times are by the event loop's clock, so that the frame changes only when something has."""
    frame: Json = {
        "type": "present",
        "seats": sorted(present),
        "title": match.state.game.name,
        "watch": ticket.watch,
        "sitters": marked_sitters(match, ticket),
        "free": free_seats(match, ticket),
        "resigned": sorted(match.resigned),
        "over": match.state.over,
        "uploaded": ticket.uploaded,
    }
    if asked := takeback_asked(match, ticket):
        frame["takeback"] = {key: asked[key] for key in ("seat", "moves", "secret", "needs")}
    if pacer.holds_race(match):
        frame["race"] = {"missing": pacer.missing, "starts": pacer.race_starts}
    if clock := ticket.setup.get("clock"):
        frame["clock"] = {"seconds": clock, "ends": dict(pacer.deadlines)}
    return frame


def for_one(match: Match, ticket: Ticket, browser: Browser) -> Json:
    frame: Json = {
        "mine": list(browser.seats),
        "moved": not match.moved.isdisjoint(browser.seats),
        "changing": browser.seat in match.changing,
    }
    if browser.seats and free_seats(match, ticket):
        frame["invite"] = ticket.invite
    if len(browser.seats) > 1:
        people, asked = people_at(match, browser), next_at(match, browser)
        frame["screen"] = {"is": browser.screen, "people": people, "next": asked}
    return frame
