"""All the tables: opens new ones, finds them by their links, and watches the games' files."""

import asyncio
import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from rulekit.api import Game, Journal, filmed_start, rulebook_of
from rulekit.api.seating import named
from rulekit.bots import BotError
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.system.storage import PRIVATE, write_whole
from rulekit.web import company, limits
from rulekit.web.browser import Browser
from rulekit.web.catalogue import Offer, revision_of
from rulekit.web.frames import Json
from rulekit.web.house import House
from rulekit.web.limits import Refusal
from rulekit.web.match import Match
from rulekit.web.room import Room
from rulekit.web.setups import checked_name, checked_setup, new_links, prepared
from rulekit.web.store import HUMAN, Ticket, new_secret
from rulekit.web.threads import loading, playing

_log = logging.getLogger("rulekit.web")
_SECONDS_BETWEEN_LOOKS = 0.5
_LONGEST_CAUSE = 4_000


class _Outdated(Refusal):
    """The game's files do not allow what was chosen."""


def _following(old: Ticket, match: Match, chosen: Mapping[object, object]) -> Ticket:
    """The same company in the same seats. Whoever left a seat to a bot gets it back."""
    sitters = [
        {"kind": HUMAN if link else kind, "name": name}
        for link, kind, name in zip(old.links, match.kinds, old.names, strict=True)
    ]
    rules = {key: chosen[key] for key in ("variants", "options") if key in chosen}
    follows = {secret: new_secret() for secret in (old.host, *old.seats_by_link())}
    return Ticket(
        checked_setup(old.setup | rules | {"seats": sitters}),
        links=[link and follows[link] for link in old.links],
        watch=follows[old.watch],
        host=follows[old.host],
        follows=follows,
    )


class Hall:
    def __init__(self, house: House, most_in_play: int) -> None:
        self.house = house
        self._most_in_play = most_in_play
        self._opening = self._uploading = 0
        # By the host's secret, by each link that it has ever had, and by its invitation.
        self._rooms: dict[str, Room] = {}
        self._links: dict[str, Room] = {}
        self._invitations: dict[str, Room] = {}
        for ticket in house.store.tickets():
            self._admit(Room(house, ticket))
        for room in self._rooms.values():
            for earlier in self._earlier(room):
                earlier.rematch = room

    def _admit(self, room: Room) -> None:
        self._rooms[room.ticket.host] = self._invitations[room.ticket.invite] = room
        self._links |= dict.fromkeys(room.ticket.seats_by_link(), room)

    def _earlier(self, room: Room) -> list[Room]:
        """The table of which this is the rematch, if that is still open."""
        return [self._rooms[secret] for secret in room.ticket.follows if secret in self._rooms]

    def offer(self, key: str) -> Offer:
        if key not in self.house.offers:
            raise Refusal(f'This server has no game called "{key}".', 404)
        return self.house.offers[key]

    def find(self, link: str) -> tuple[Room, tuple[int, ...]]:
        if (room := self._links.get(link)) is None:
            raise Refusal("There is no table at this link. It may be cut short, or closed.", 404)
        if (seats := room.ticket.seats_by_link().get(link)) is None:
            raise Refusal("This seat has been offered to someone else.", 404)
        return room, seats

    def inviting(self, invite: str) -> Room:
        if (room := self._invitations.get(invite)) is None:
            reason = "There is no table for this invitation. It may be cut short, or closed."
            raise Refusal(reason, 404)
        return room

    async def seat_guest(self, invite: str, seat: int | None, name: str) -> str:
        room = self.inviting(invite)
        link = await company.sit_down(room, seat, name)
        self._links[link] = room
        return link

    def _check_room(self, for_play: bool) -> None:
        in_play = sum(not room.ticket.over for room in self._rooms.values())
        if for_play and in_play + self._opening >= self._most_in_play:
            reason = f"This server holds at most {self._most_in_play:,} unfinished tables."
            raise Refusal(f"{reason} Finish or close one first.", 429)
        if len(self._rooms) + self._opening + self._uploading >= limits.TABLES_KEPT:
            reason = f"This server keeps at most {limits.TABLES_KEPT:,} tables."
            raise Refusal(f"{reason} Close some first.", 429)

    async def open(self, request: object) -> Ticket:
        setup = checked_setup(request)
        return (await self._open(Ticket(setup, links=new_links(setup)))).ticket

    async def _open(self, ticket: Ticket) -> Room:
        offer = self.offer(ticket.setup["game"])
        self._check_room(for_play=True)
        self._opening += 1
        try:
            game = await loading(partial(prepared, offer, ticket.setup))
            room = await playing(partial(self._begin, game, ticket))
        except UsageError as error:
            raise _Outdated(str(error)) from None
        except (RuleError, BotError) as error:
            raise Refusal(str(error)) from None
        finally:
            self._opening -= 1
        self._admit(room)
        return room

    @contextmanager
    def _saving(self, ticket: Ticket) -> Iterator[None]:
        """Leaves no file behind if it fails."""
        try:
            yield
        except BaseException as error:
            self.house.store.remove(ticket)
            if isinstance(error, OSError):
                raise Refusal(f"The table could not be saved: {error.strerror}.", 500) from None
            raise

    def _begin(self, game: Game, ticket: Ticket) -> Room:
        kinds = [seat["kind"] for seat in ticket.setup["seats"]]
        folders = rulebook_of(game).files.folders if self.house.allow_code else []
        ticket = replace(ticket, revision=revision_of(game), code_folders=list(map(str, folders)))
        room = Room(self.house, ticket)
        state, journal = (
            named(filmed_start(game, len(kinds)), ticket.names, kinds),
            Journal(room.path),
        )
        with self._saving(ticket):
            journal.write(state)
            self.house.store.save(ticket)
        room.match = Match(state, journal, resumed=False)
        return room

    async def rematch(self, room: Room, browser: Browser, asked: Mapping[object, object]) -> Json:
        """The first to ask opens the table, and all who ask get their own link to it."""
        is_host = company.is_host(room, asked.get("host"))
        async with room.turn() as match:
            old = room.ticket
            if room.rematch is None:
                if old.uploaded:
                    raise Refusal("A saved record can only be looked at.")
                if not (match.state.over or room.rules_changed):
                    raise Refusal("A rematch waits until the game is over.")
                if not (browser.seats or is_host) and any(old.links):
                    raise Refusal("Only a player can offer a rematch.")
                ticket = replace(_following(old, match, asked), offered_by=browser.seat)
                try:
                    room.rematch = await self._open(ticket)
                except _Outdated as refusal:
                    return {"outdated": str(refusal)}
            new = room.rematch.ticket
        link = new.follows.get(browser.link)
        # The seat may have gone to somebody else since.
        found = {"link": link if link in new.seats_by_link() else new.watch, "watch": new.watch}
        return found | ({"host": new.host, "invite": new.invite} if is_host else {})

    async def upload(self, record: bytes) -> Ticket:
        """Keeps a record as a finished table. It is given no folder in which to look for code."""
        kept = sum(room.ticket.uploaded for room in self._rooms.values())
        if kept + self._uploading >= limits.UPLOADS_KEPT:
            reason = f"This server keeps at most {limits.UPLOADS_KEPT} saved records."
            raise Refusal(f"{reason} Close some first.", 429)
        if self._uploading >= limits.UPLOADS_AT_ONCE:
            reason = f"This server reads {limits.UPLOADS_AT_ONCE} saved records at a time."
            raise Refusal(f"{reason} Try again in a minute.", 429)
        self._check_room(for_play=False)
        ticket = Ticket({"game": "", "variants": [], "options": {}}, over=True, uploaded=True)
        self._uploading += 1
        try:
            with self._saving(ticket):
                ticket = await self._tried(ticket, record)
                await playing(partial(self.house.store.save, ticket))
        finally:
            self._uploading -= 1
        self._admit(Room(self.house, ticket))
        return ticket

    async def _tried(self, ticket: Ticket, record: bytes) -> Ticket:
        path = self.house.store.record(ticket)
        await playing(partial(write_whole, path, record, PRIVATE))
        try:
            kinds, names = await self.house.thinkers.trial(str(path))
        except BotError as error:
            cause = str(error).replace(str(path), "record")[:_LONGEST_CAUSE]
            raise Refusal(f"This record cannot be opened:\n{cause}") from None
        sitters = [
            {
                "kind": kind[: limits.BOT_LENGTH] or HUMAN,
                "name": checked_name(name[: limits.NAME_LENGTH]),
            }
            for kind, name in zip(kinds, names, strict=True)
        ]
        return replace(ticket, setup=ticket.setup | {"seats": sitters}, links=[None] * len(kinds))

    async def remove(self, host: str) -> None:
        if (room := self._rooms.pop(host, None)) is None:
            raise Refusal("There is no such table.", 404)
        del self._invitations[room.ticket.invite]
        self._links = {link: other for link, other in self._links.items() if other is not room}
        for earlier in self._earlier(room):
            earlier.rematch = None
            earlier.settle()
        await room.close("This table has been closed by its host.")
        await playing(partial(self.house.store.remove, room.ticket))

    async def watch_files(self) -> None:
        known: dict[str, tuple[str, str]] = {}
        while True:
            for key, offer in self.house.offers.items():
                rooms = [room for room in self._rooms.values() if room.ticket.setup["game"] == key]
                if not offer.opened and not any(room.match for room in rooms):
                    continue
                await loading(offer.refresh)
                if known.get(key) != (offer.revision, offer.problem):
                    known[key] = offer.revision, offer.problem
                    if offer.problem:
                        _log.error("%s", offer.problem)
                    for room in rooms:
                        room.tell_rules()
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)

    async def close(self) -> None:
        for room in list(self._rooms.values()):
            await room.close()
        await self.house.thinkers.close()
