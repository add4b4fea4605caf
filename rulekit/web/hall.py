"""All the tables: opens new ones, finds them by their links, and watches the games' files."""

import asyncio
import logging
from functools import partial
from typing import Any

from rulekit.api import Game, Journal, program_for, rulebook_of
from rulekit.bots import BotError, seat_bot
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.web import limits
from rulekit.web.catalogue import Offer, revision_of
from rulekit.web.frames import Json, Viewer
from rulekit.web.limits import Refusal
from rulekit.web.match import Match
from rulekit.web.room import House, Room
from rulekit.web.store import HUMAN, Ticket, new_secret
from rulekit.web.threads import loading, playing

_log = logging.getLogger("rulekit.web")
_SECONDS_BETWEEN_LOOKS = 0.5


def _sitter(given: object) -> Json:
    match {"kind": given} if isinstance(given, str) else given:
        case {"kind": str(kind), **rest} if isinstance(name := rest.get("name", ""), str):
            if len(name) > limits.NAME_LENGTH:
                raise Refusal(f"A name has at most {limits.NAME_LENGTH} characters.")
            return {"kind": kind, "name": name.strip()}
    raise Refusal('A seat is "human", the name of a bot, or an object with "kind" and "name".')


def _setup(given: Any) -> Json:
    """A request for a table, in full and with nothing else in it."""
    if not isinstance(given, dict) or not isinstance(given.get("game"), str):
        raise Refusal('A new table needs a JSON object with "game" and "seats".')
    seats, variants, options = (
        given.get("seats"),
        given.get("variants", []),
        given.get("options", {}),
    )
    if not isinstance(seats, list):
        raise Refusal('"seats" is a list that says who sits in each.')
    if not isinstance(variants, list) or not all(isinstance(name, str) for name in variants):
        raise Refusal('"variants" is a list of names.')
    if not isinstance(options, dict) or not all(isinstance(v, str | int) for v in options.values()):
        raise Refusal('"options" maps names to numbers, words, true or false.')
    sitters = [_sitter(seat) for seat in seats]
    return {"game": given["game"], "variants": variants, "options": options, "seats": sitters}


def _prepared(offer: Offer, setup: Json) -> Game:
    game = offer.game(setup["variants"], setup["options"])
    program_for(game, len(setup["seats"]))
    for kind in {seat["kind"] for seat in setup["seats"]} - {HUMAN}:
        seat_bot(kind, game, also_known=(HUMAN,))
    return game


class Hall:
    def __init__(self, house: House, most_in_play: int) -> None:
        self.house = house
        self._most_in_play = most_in_play
        self._opening = 0
        self._rooms: dict[str, Room] = {}
        self._links: dict[str, tuple[Room, Viewer]] = {}
        for ticket in house.store.tickets():
            self._admit(Room(house, ticket))

    def _admit(self, room: Room) -> None:
        self._rooms[room.ticket.host] = room
        self._links |= {link: (room, seat) for link, seat in room.ticket.seats_by_link().items()}

    def offer(self, key: str) -> Offer:
        if key not in self.house.offers:
            raise Refusal(f'This server has no game called "{key}".', 404)
        return self.house.offers[key]

    def find(self, link: str) -> tuple[Room, Viewer]:
        if link not in self._links:
            raise Refusal("There is no table at this link. It may be cut short, or closed.", 404)
        return self._links[link]

    def _check_room(self) -> None:
        in_play = sum(not room.ticket.over for room in self._rooms.values())
        if in_play + self._opening >= self._most_in_play:
            reason = f"This server holds at most {self._most_in_play:,} unfinished tables."
            raise Refusal(f"{reason} Finish or close one first.", 429)
        if len(self._rooms) + self._opening >= limits.TABLES_KEPT:
            reason = f"This server keeps at most {limits.TABLES_KEPT:,} tables."
            raise Refusal(f"{reason} Close some first.", 429)

    async def open(self, request: object) -> Ticket:
        setup = _setup(request)
        offer = self.offer(setup["game"])
        self._check_room()
        self._opening += 1
        try:
            game = await loading(partial(_prepared, offer, setup))
            room = await playing(partial(self._begin, game, setup))
        except (RuleError, UsageError, BotError) as error:
            raise Refusal(str(error)) from None
        except OSError as error:
            raise Refusal(f"The table could not be saved: {error.strerror}.", 500) from None
        finally:
            self._opening -= 1
        self._admit(room)
        return room.ticket

    def _begin(self, game: Game, setup: Json) -> Room:
        kinds = [seat["kind"] for seat in setup["seats"]]
        folders = rulebook_of(game).files.folders if self.house.allow_code else []
        links = [new_secret() if kind == HUMAN else None for kind in kinds]
        room = Room(self.house, Ticket(setup, revision_of(game), list(map(str, folders)), links))
        state, journal = game.start(len(kinds)), Journal(room.path, kinds)
        try:
            journal.write(state)
            self.house.store.save(room.ticket)
        except OSError:
            self.house.store.remove(room.ticket)
            raise
        room.match = Match(state, journal, resumed=False)
        return room

    async def remove(self, host: str) -> None:
        if (room := self._rooms.pop(host, None)) is None:
            raise Refusal("There is no such table.", 404)
        for link in room.ticket.seats_by_link():
            del self._links[link]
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
