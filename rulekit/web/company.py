"""What people do at a table apart from moving: sit down, get up, pass the screen, take back."""

import secrets
from dataclasses import replace
from functools import partial

from rulekit.api import secrets_seen
from rulekit.api.state import table_to_read
from rulekit.bots import BotError, seat_bot
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import counted
from rulekit.web import limits
from rulekit.web.browser import Browser
from rulekit.web.frames import Json
from rulekit.web.house import STAND_IN
from rulekit.web.limits import Refusal
from rulekit.web.match import Match
from rulekit.web.presence import free_seats, moment_of, takeback_asked
from rulekit.web.room import Room
from rulekit.web.setups import checked_name
from rulekit.web.store import HUMAN, new_secret
from rulekit.web.threads import loading, playing


def is_host(room: Room, secret: object) -> bool:
    given = secret.encode(errors="replace") if isinstance(secret, str) else b""
    return secrets.compare_digest(given, room.ticket.host.encode())


def seat_of(browser: Browser) -> int:
    """The seat for which this browser speaks."""
    if not browser.seats:
        raise Refusal("A spectator cannot move.")
    if browser.seat is None or not browser.shows_table:
        raise Refusal("Nobody is looking at this screen.")
    return browser.seat


def mover_at(match: Match, browser: Browser) -> int:
    seat = seat_of(browser)
    if match.kinds[seat] != HUMAN and not match.state.over:
        raise Refusal("A bot plays this seat.")
    return seat


def _check_in_play(room: Room, match: Match, seat: int) -> None:
    if match.state.over:
        raise Refusal("The game is over.", 409)
    if not 0 <= seat < match.state.players:
        raise Refusal(f"This table has the seats 0 to {match.state.players - 1}.")
    if seat in match.resigned:
        raise Refusal(f"{room.ticket.called(seat)} has resigned.", 409)


def _own(browser: Browser, seat: int | None) -> int:
    if seat is None:
        return seat_of(browser)
    if seat not in browser.seats:
        raise Refusal("This link is not for that seat.")
    return seat


def _tell(room: Room, text: str, but: Browser | None = None) -> None:
    for browser in room.browsers:
        if browser is not but:
            browser.send({"type": "news", "text": text})


async def _seat(room: Room, match: Match, seat: int, name: str, link: str | None) -> None:
    """The ticket is written last, and has the say if the server dies in between."""
    before, ticket = room.ticket.names, room.ticket.seating(seat, name, link)
    others = [other.casefold() for other in before[:seat] + before[seat + 1 :]]
    if name and name != before[seat] and name.casefold() in others:
        raise Refusal(f"Somebody at this table is already called {name}.", 409)
    room.count_change()
    await playing(partial(match.rename, ticket.names))
    try:
        await room.amend(ticket)
    except OSError:
        await playing(partial(match.rename, before))
        raise


async def sit_down(room: Room, seat: int | None, name: str) -> str:
    """Gives a guest the link of this seat, or else of the first that is free."""
    name, link = checked_name(name), new_secret()
    async with room.turn() as match:
        free = free_seats(match, room.ticket)
        if not free:
            raise Refusal("The game is over." if match.state.over else "Every seat is taken.", 409)
        if seat is not None and seat not in free:
            raise Refusal("That seat is not free. Take another.", 409)
        seat = free[0] if seat is None else seat
        await _seat(room, match, seat, name or room.ticket.names[seat], link)
        _tell(room, f"{room.ticket.called(seat)} has sat down.")
    return link


async def rename(room: Room, browser: Browser, seat: int | None, name: str) -> None:
    async with room.turn() as match:
        _check_in_play(room, match, seat := _own(browser, seat))
        await _seat(room, match, seat, checked_name(name), browser.link)


def _check_absent(room: Room, seat: int, host: object) -> None:
    if not is_host(room, host):
        raise Refusal("Only the host can give away somebody else's seat.")
    if any(seat in other.seats for other in room.browsers):
        raise Refusal(f"{room.ticket.called(seat)} is at the table.")


async def hand_over(room: Room, browser: Browser, seat: int, kind: str, host: object) -> None:
    """To a bot, or back to the seat's own person."""
    async with room.turn() as match:
        _check_in_play(room, match, seat)
        if seat not in browser.seats:
            _check_absent(room, seat, host)
        if len(kind) > (most := limits.BOT_LENGTH):
            raise Refusal(f"A bot's name and settings have at most {most} characters.")
        if kind == match.kinds[seat]:
            return
        room.count_change()
        try:
            if kind != HUMAN:
                await loading(partial(seat_bot, kind, match.state.game, also_known=(HUMAN,)))
        except (UsageError, BotError) as error:
            raise Refusal(str(error)) from None
        await room.alter(match, partial(match.hand_over, seat, kind))
        who = room.ticket.called(seat)
        _tell(room, f"{who} is back." if kind == HUMAN else f"A bot now plays for {who}.", browser)


async def vacate(room: Room, seat: int, host: object) -> None:
    """The seat's link stops working, and the invitation offers the seat again."""
    async with room.turn() as match:
        _check_in_play(room, match, seat)
        _check_absent(room, seat, host)
        who = room.ticket.called(seat)
        await _seat(room, match, seat, "", None)
        await room.alter(match, partial(match.hand_over, seat, HUMAN))
        _tell(room, f"The host has offered the seat of {who} to a new player.")


async def resign(room: Room, browser: Browser, seat: int | None) -> None:
    async with room.turn() as match:
        _check_in_play(room, match, seat := _own(browser, seat))
        await room.alter(match, partial(match.resign, seat, STAND_IN))
        if not match.state.over:
            _tell(room, f"{room.ticket.called(seat)} has resigned, and a bot plays on.", browser)


async def reconsider(room: Room, browser: Browser, wants_to: bool) -> None:
    """Offers a seat its moves again, or lets it keep what it has sealed. Nobody else is told."""
    async with room.turn() as match:
        seat = mover_at(match, browser)
        change = partial(match.reopen if wants_to else match.changing.discard, seat)
        await room.alter(match, change, room.looking_as(seat))


async def look(room: Room, browser: Browser, seat: int | None) -> None:
    """Turns a shared screen to one of its seats, or an uploaded record to any or none."""
    async with room.turn() as match:
        if room.ticket.uploaded and seat is not None:
            if match.cut_short and match.given_up_by is None:
                raise Refusal("This game is not over, so its players' views are still secret.")
            if not 0 <= seat < match.state.players:
                raise Refusal(f"This table has the seats 0 to {match.state.players - 1}.")
        elif not room.ticket.uploaded and (seat not in browser.seats or browser.screen == "split"):
            raise Refusal("This link is not for that seat.")
        await room.show(match, lambda showing: showing.turn_to(browser, seat))


async def cover(room: Room, browser: Browser) -> None:
    """What happens meanwhile then waits for whoever looks next."""
    async with room.turn():
        if browser.screen == "private":
            browser.screen = "covered"


def _takeback(room: Room, match: Match, browser: Browser) -> Json:
    seats = browser.seats if browser.screen == "open" else (seat_of(browser),)
    people = [s for s, kind in enumerate(match.kinds) if kind == HUMAN and room.ticket.links[s]]
    seat, earlier = match.last_choice(set(seats) & set(people), "forced" in room.ticket.setup)
    in_game = table_to_read(match.state).players
    return {
        "seat": seat,
        "moment": moment_of(match),
        "moves": match.state.move_count - earlier.move_count,
        # Not whose secret, which might be one itself.
        "secret": bool(secrets_seen(earlier, match.state)),
        "needs": [other for other in people if other != seat and other in in_game],
    }


async def _carry_on(room: Room, match: Match, asked: Json) -> None:
    if asked["needs"]:
        await room.amend(replace(room.ticket, takeback=asked))
        return
    change = partial(match.take_back, asked["seat"], match.state.move_count - asked["moves"])
    await room.alter(match, change, anew=True)
    for browser in room.browsers:
        browser.seen = -1
    told = f"{room.ticket.called(asked['seat'])} took back {counted(asked['moves'], 'move')}."
    _tell(room, told + " Something hidden had been seen." * asked["secret"])


async def ask_takeback(room: Room, browser: Browser) -> None:
    """Of the asker's last move and all since. Bots always agree."""
    async with room.turn() as match:
        _check_in_play(room, match, mover_at(match, browser))
        if takeback_asked(match, room.ticket):
            raise Refusal("A takeback has already been asked for.")
        asked = await playing(partial(_takeback, room, match, browser))
        last = room.ticket.takeback or {}
        if last.get("refused") and all(last[key] == asked[key] for key in ("seat", "moment")):
            raise Refusal("This takeback has been turned down.")
        room.count_change()
        await _carry_on(room, match, asked)


async def answer_takeback(room: Room, browser: Browser, agrees: bool) -> None:
    """One answer counts for all at a screen. The asker's own no withdraws the question."""
    async with room.turn() as match:
        if not (asked := takeback_asked(match, room.ticket)):
            raise Refusal("No takeback is being asked for.")
        voters = [seat for seat in asked["needs"] if seat in browser.seats]
        if not voters and (agrees or asked["seat"] not in browser.seats):
            raise Refusal("This takeback does not wait for your answer.")
        if agrees:
            needs = [seat for seat in asked["needs"] if seat not in voters]
            await _carry_on(room, match, asked | {"needs": needs})
            return
        ended = asked | {"needs": [], "refused": bool(voters)}
        await room.amend(replace(room.ticket, takeback=ended))
        if voters:
            _tell(room, f"{room.ticket.called(voters[0])} would rather play on.")
