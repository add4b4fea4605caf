"""Joins one match to its browsers and its bots."""

import asyncio
import json
import logging
import random
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from rulekit.api import Record, read_record
from rulekit.bots import BotError
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.layout import seat_name
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.web import limits
from rulekit.web.catalogue import Offer
from rulekit.web.frames import Json, Viewer, draft, introduction, moment, objection
from rulekit.web.limits import Refusal
from rulekit.web.match import Match
from rulekit.web.replay import Replay
from rulekit.web.store import HUMAN, Store, Ticket
from rulekit.web.thinker_pool import Thinkers
from rulekit.web.threads import loading, playing

_log = logging.getLogger("rulekit.web")
# A bot lets people take in a glimpse before it moves, and races at a person's speed.
_PACES_AFTER_A_GLIMPSE = 3
_PACES_IN_A_RACE = (2.0, 4.0)


def encoded(frame: Json) -> str:
    return json.dumps(frame, separators=(",", ":"))


@dataclass(eq=False)
class Browser:
    """One connection. `None` in its outbox hangs up."""

    seat: Viewer
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)

    def send(self, frame: Json | str) -> None:
        # One that has stopped reading is dropped, and catches up when it connects again.
        if self.outbox.qsize() < limits.UNSENT_FRAMES:
            self.outbox.put_nowait(frame if isinstance(frame, str) else encoded(frame))
        elif self.outbox.qsize() == limits.UNSENT_FRAMES:
            self.hang_up()

    def hang_up(self) -> None:
        self.outbox.put_nowait(None)


@dataclass(frozen=True)
class House:
    """What all rooms share."""

    store: Store
    offers: dict[str, Offer]
    thinkers: Thinkers
    pace: float
    allow_code: bool


class Room:
    """Without a match, it resumes one from the record when the first browser comes."""

    def __init__(self, house: House, ticket: Ticket) -> None:
        self.ticket = ticket
        self.path = house.store.record(ticket)
        self.match: Match | None = None
        self._house = house
        self._browsers: list[Browser] = []
        self._turn = asyncio.Lock()
        self._bots: dict[int, asyncio.Task[None]] = {}
        self._replay: Replay | None = None
        self._glimpsed = self._closed = False
        self._code_folders = ticket.code_folders if house.allow_code else []

    def _read(self) -> Record:
        folders = [Path(folder) for folder in self._code_folders]
        record = read_record(self.path, bool(folders), folders)
        for warning in record.warnings:
            _log.warning("%s: %s", warning.span, warning.message)
        return record

    async def _resumed(self) -> Match:
        if self._closed:
            raise Refusal("This table has been closed.", 404)
        if self.match is None:
            try:
                record = await loading(self._read)
                self.match = await playing(partial(Match.resume, record, self.path))
            except RuleError as error:
                # The diagnostics quote the record, which holds every secret.
                _log.error("%s", error)
                reason = "This table's record cannot be opened. The server's terminal says why."
                raise Refusal(reason, 500) from None
        return self.match

    async def join(self, browser: Browser) -> None:
        async with self._turn:
            most = limits.BROWSERS_ON_A_LINK
            if sum(other.seat == browser.seat for other in self._browsers) >= most:
                raise Refusal(f"A link can be open in at most {most} browsers at once.", 429)
            match, seat = await self._resumed(), browser.seat
            game, history, frame = await playing(
                lambda: (
                    introduction(match.state),
                    match.frames.history(match.state, seat),
                    match.frames.frame(match.state, seat),
                )
            )
            hello = {"type": "hello", "seat": seat, "game": game, "setup": self.ticket.setup}
            browser.send(hello | {"history": history, "watch": self.ticket.watch})
            browser.send(frame)
            self._browsers.append(browser)
            self._tell_presence()
            self.tell_rules(browser)
            await self._note_the_end(match)
        self._wake_bots()

    def leave(self, browser: Browser) -> None:
        if browser in self._browsers:
            self._browsers.remove(browser)
            self._tell_presence()
        if self.ticket.over and not self._browsers and not self._turn.locked():
            self.match = self._replay = None

    def _tell_all(self, frame: Json) -> None:
        for browser in self._browsers:
            browser.send(frame)

    def _tell_presence(self) -> None:
        seats = {browser.seat for browser in self._browsers if browser.seat is not None}
        self._tell_all({"type": "present", "seats": sorted(seats)})

    def tell_rules(self, *only: Browser) -> None:
        """Says how the game's files now stand, compared with the rules of this table."""
        if (offer := self._house.offers.get(self.ticket.setup["game"])) and offer.opened:
            changed = offer.revision != self.ticket.revision
            for browser in only or self._browsers:
                browser.send({"type": "rules", "changed": changed, "problem": offer.problem})

    async def play(self, seat: int, text: str, at: int) -> int:
        """Gives the new move count, once the move is on disk and everyone's frame is queued."""
        async with self._turn:
            match = await self._resumed()
            viewers = {browser.seat for browser in self._browsers}

            def work() -> dict[Viewer, str]:
                match.play(seat, text, at)
                frames = {viewer: match.frames.frame(match.state, viewer) for viewer in viewers}
                events = (event for frame in frames.values() for event in frame["events"])
                self._glimpsed = any(event["kind"] == "show" for event in events)
                return {viewer: encoded(frame) for viewer, frame in frames.items()}

            try:
                frames = await playing(work)
            except OSError as error:
                _log.error("%s cannot be written: %s", self.path, error)
                reason = f"The move was not made, because it could not be saved: {error.strerror}."
                raise Refusal(reason, 500) from None
            for browser in self._browsers:
                browser.send(frames[browser.seat])
            await self._note_the_end(match)
        self._wake_bots()
        return match.state.move_count

    async def _note_the_end(self, match: Match) -> None:
        if match.state.over and not self.ticket.over:
            self.ticket.over = True
            try:
                await playing(partial(self._house.store.save, self.ticket))
            except OSError as error:  # The record says so too, when it is next opened.
                _log.warning("The end of %s could not be noted: %s", self.path, error)

    async def objection(self, seat: int, text: str) -> str:
        async with self._turn:
            return await playing(partial(objection, (await self._resumed()).state, seat, text))

    async def draft(self, seat: int, picked: list[str]) -> Json:
        async with self._turn:
            return await playing(partial(draft, (await self._resumed()).state, seat, picked))

    async def review(self, viewer: Viewer, at: int) -> Json:
        async with self._turn:
            last = (await self._resumed()).state
            if not last.over:
                raise Refusal("A game can be stepped through once it is over.")
            if not 0 <= at <= last.move_count:
                raise Refusal(f"This game has the moves 0 to {last.move_count}.")
            if self._replay is None:
                self._replay = await playing(partial(Replay, await loading(self._read), self.path))
            replay = self._replay

            def work() -> Json:
                before = replay.after(at - 1) if at else None
                return moment(replay.after(at), before, viewer)

            return await playing(work)

    def _due(self, seat: int) -> bool:
        """Bots play only while somebody is there to see it."""
        if self.match is None or self._closed or not self._browsers:
            return False
        state = self.match.state
        return seat in state.waiting and state.move_count < MOVES_IN_A_GAME

    def _wake_bots(self) -> None:
        for seat, sitter in enumerate(self.ticket.setup["seats"]):
            asleep = seat not in self._bots or self._bots[seat].done()
            if sitter["kind"] != HUMAN and asleep and self._due(seat):
                self._bots[seat] = asyncio.create_task(self._play_bot(seat, sitter["kind"]))

    async def _play_bot(self, seat: int, name: str) -> None:
        question: Json = {"record": str(self.path), "code_folders": self._code_folders, "bot": name}
        slow = 1.0
        while self._due(seat) and (match := self.match):
            if match.racing:
                await asyncio.sleep(self._house.pace * slow * random.uniform(*_PACES_IN_A_RACE))
                if not self._due(seat):
                    return
            paces = 0 if match.racing else _PACES_AFTER_A_GLIMPSE if self._glimpsed else 1
            at = match.state.move_count
            try:
                (text, slow), _ = await asyncio.gather(
                    self._house.thinkers.move(question | {"seat": seat, "at": at}),
                    asyncio.sleep(self._house.pace * paces),
                )
                await self.play(seat, text, at)
            except (IllegalMove, BotError, RuleError, Refusal, OSError) as error:
                if isinstance(error, IllegalMove) and match.state.move_count > at:
                    continue  # Somebody was quicker.
                _log.error("The table in %s is held up: %s", self.path, error)
                # What a bot says as it fails may give its hand away.
                discreet = (
                    f"The bot in seat {seat_name(seat)} failed. The server's terminal says why."
                )
                fault = discreet if isinstance(error, BotError) else str(error)
                self._tell_all({"type": "fault", "fault": f"{fault}\nReload to let it try again."})
                return

    async def close(self, reason: str = "") -> None:
        """With a reason, browsers are told not to come back."""
        async with self._turn:
            self._closed = True
            for task in self._bots.values():
                task.cancel()
            await asyncio.gather(*self._bots.values(), return_exceptions=True)
            if reason:
                self._tell_all({"type": "closed", "reason": reason})
            for browser in self._browsers:
                browser.hang_up()
