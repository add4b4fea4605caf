"""Joins one match to its browsers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from rulekit.api import Journal, Record, forced_move, read_record
from rulekit.api.seating import named
from rulekit.model.diagnostics import RuleError
from rulekit.model.wording import listed
from rulekit.web import limits, presence
from rulekit.web.browser import Browser
from rulekit.web.frames import Json, Viewer, moment, outline
from rulekit.web.house import House
from rulekit.web.limits import Allowance, Refusal
from rulekit.web.match import Match
from rulekit.web.pacing import Pacer
from rulekit.web.screens import Showing
from rulekit.web.store import HUMAN, Ticket
from rulekit.web.threads import loading, playing

_log = logging.getLogger("rulekit.web")
_SPOILT = "This table's record cannot be opened. The server's terminal says why."


class Room:
    """Without a match, it resumes one from the record when it is first needed."""

    def __init__(self, house: House, ticket: Ticket) -> None:
        self.ticket = ticket
        self.path = house.store.record(ticket)
        self.match: Match | None = None
        self.rematch: Room | None = None
        self.browsers: list[Browser] = []
        self.forced: dict[int, str] = {}
        self.code_folders = ticket.code_folders if house.allow_code else []
        self._house = house
        self._offer = house.offers.get(ticket.setup["game"])
        self._turn = asyncio.Lock()
        self._pacer = Pacer(house, self)
        self._changes = Allowance(limits.CHANGES_A_SECOND, limits.CHANGE_BURST)
        self._came: set[int] = set()
        self._closed = self._is_spoilt = False

    def _read(self) -> Record:
        folders = [Path(folder) for folder in self.code_folders]
        record = read_record(self.path, bool(folders), folders)
        for warning in record.warnings:
            _log.warning("%s: %s", warning.span, warning.message)
        return record

    def _resume(self, record: Record) -> Match:
        ticket, state = self.ticket, record.final()
        if state.players != len(ticket.links):
            raise Refusal("This table's record is of another table.", 500)
        state = named(state, ticket.names, [sitter["kind"] for sitter in ticket.setup["seats"]])
        return Match(state, Journal(self.path), resumed=True, for_review=ticket.uploaded)

    async def _resumed(self) -> Match:
        if self._closed:
            raise Refusal("This table has been closed.", 404)
        if self.match is None:
            try:
                self.match = await playing(partial(self._resume, await loading(self._read)))
            except RuleError as error:
                # The diagnostics quote the record, which holds every secret.
                _log.error("%s", error)
                self._is_spoilt = True
                raise Refusal(_SPOILT, 500) from None
        return self.match

    async def glance(self) -> Match:
        """For those who ask again and again: it waits for no move, and tries a bad record once."""
        if self.match:
            return self.match
        if self._is_spoilt:
            raise Refusal(_SPOILT, 500)
        async with self.turn() as match:
            return match

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[Match]:
        """One at a time gets the match. Afterwards browsers and bots learn what has changed."""
        try:
            async with self._turn:
                match = await self._resumed()
                yield match
                await self._note_progress(match)
        except OSError as error:
            _log.error("%s cannot be written: %s", error.filename, error.strerror)
            reason = f"That was not done, because it could not be saved: {error.strerror}."
            raise Refusal(reason, 500) from None
        finally:
            self.settle()

    def count_change(self) -> None:
        """For whatever writes to the disk and is no move."""
        if not self._changes.spend():
            most = limits.CHANGES_A_SECOND
            raise Refusal(f"Too fast: a table takes {most} such change a second.", 429)

    async def amend(self, ticket: Ticket) -> None:
        await playing(partial(self._house.store.save, ticket))
        self.ticket = ticket

    async def _note_progress(self, match: Match) -> None:
        ticket, result = self.ticket, match.state.result
        if result and ticket.winners is None:
            ticket = replace(ticket, over=True, winners=list(result.winners))
        if ticket.setup.get("clock") and not ticket.all_came:
            people = {seat for seat, kind in enumerate(match.kinds) if kind == HUMAN}
            ticket = replace(ticket, all_came=True) if people <= self._came else ticket
        if ticket is not self.ticket:
            self.ticket = ticket
            try:
                await self.amend(ticket)
            except OSError as error:  # It is found out again when the table is next opened.
                _log.warning("How %s stands could not be noted: %s", self.path, error)

    def settle(self) -> None:
        match, ticket = self.match, self.ticket
        if match is None or self._closed or self._turn.locked():
            return
        present = {seat for browser in self.browsers for seat in browser.seats}
        self._pacer.settle(match, paused=bool(presence.takeback_asked(match, ticket)))
        common = presence.for_all(match, ticket, self._pacer, present)
        if self.rematch:
            common["rematch"] = {"by": self.rematch.ticket.offered_by}
        for browser in self.browsers:
            frame = common | presence.for_one(match, ticket, browser)
            if frame != browser.last_present:
                browser.last_present = frame
                is_timed = "race" in frame or "clock" in frame
                browser.send(frame | {"now": self._pacer.now()} if is_timed else frame)
        if ticket.over and not self.browsers:
            self.match = None

    def _find_forced(self, match: Match) -> None:
        found = {}
        if self.ticket.setup.get("forced") and not match.racing:
            for seat in match.state.waiting:
                with suppress(RuleError):  # The seat's own frame reports it.
                    if match.kinds[seat] == HUMAN and (move := forced_move(match.state, seat)):
                        found[seat] = str(move)
        self.forced = found

    async def show(
        self,
        match: Match,
        work: Callable[[Showing], None],
        to_all: bool = False,
        is_bulky: bool = False,
    ) -> None:
        """Within a turn, does some work in a thread and sends the frames that it makes."""
        showing = Showing(match, self.ticket, self._offer)

        def do() -> None:
            work(showing)
            self._find_forced(match)

        await playing(do, is_bulky)
        self._pacer.shown(showing.holds, to_all)
        for browser, frame in showing.frames:
            browser.send(frame)

    async def alter(
        self,
        match: Match,
        change: Callable[[], None],
        browsers: Sequence[Browser] | None = None,
        anew: bool = False,
    ) -> None:
        """Within a turn, changes the match and shows these browsers, or all, how it stands."""
        shown = list(self.browsers if browsers is None else browsers)
        update, to_all = partial(Showing.update, browsers=shown, anew=anew), browsers is None

        def work(showing: Showing) -> None:
            change()
            if not match.has_playback:
                update(showing)

        await self.show(match, work, to_all)
        if match.has_playback:
            await self.show(match, update, to_all, is_bulky=True)

    def looking_as(self, seat: int) -> list[Browser]:
        return [browser for browser in self.browsers if browser.seat == seat]

    async def join(self, browser: Browser) -> None:
        async with self.turn() as match:
            most = limits.BROWSERS_ON_A_LINK
            if sum(other.link == browser.link for other in self.browsers) >= most:
                raise Refusal(f"A link can be open in at most {most} browsers at once.", 429)
            if browser.link not in self.ticket.seats_by_link():
                raise Refusal("This seat has been offered to someone else.", 404)
            await self.show(match, lambda showing: showing.update([browser]))
            self.browsers.append(browser)
            self._came |= set(browser.seats)
            self._pacer.forgive()
        self.tell_rules(browser)

    def leave(self, browser: Browser) -> None:
        if browser in self.browsers:
            self.browsers.remove(browser)
        self.settle()

    def tell_all(self, frame: Json) -> None:
        for browser in self.browsers:
            browser.send(frame)

    @property
    def rules_changed(self) -> bool:
        offer = self._offer
        return offer is not None and offer.opened and offer.revision != self.ticket.revision

    def tell_rules(self, *only: Browser) -> None:
        """Says how the game's files now stand, compared with the rules of this table."""
        if (offer := self._offer) and offer.opened:
            frame = {"type": "rules", "changed": self.rules_changed, "problem": offer.problem}
            for browser in only or self.browsers:
                browser.send(frame)

    async def play(self, seat: int, text: str, at: int, stand_in: str = "") -> int:
        """Gives the new move count, once the move is on disk and everyone's frame is queued."""
        async with self.turn() as match:
            await self.move(match, seat, text, at, stand_in)
            return match.state.move_count

    async def move(self, match: Match, seat: int, text: str, at: int, stand_in: str = "") -> None:
        if self._pacer.holds_race(match):
            missing = listed(map(self.ticket.called, self._pacer.missing))
            raise Refusal(f"The race waits for {missing or 'the end of the countdown'}.")
        if seat in match.changing:
            self.count_change()
            await self.alter(match, partial(match.change, seat, text, at), self.looking_as(seat))
        else:
            await self.alter(match, partial(match.play, seat, text, at, stand_in))

    def note_seen(self, browser: Browser, at: int) -> None:
        if self.match and at == self.match.state.move_count:
            browser.seen = at
            self._pacer.note_seen(at)

    @asynccontextmanager
    async def _finished(self) -> AsyncIterator[Match]:
        async with self.turn() as match:
            if not match.state.over:
                raise Refusal("A game can be stepped through once it is over.")
            yield match

    async def outline(self, viewer: Viewer) -> Json:
        async with self._finished() as match:
            return await playing(partial(outline, match.state, viewer))

    async def review(self, viewer: Viewer, at: int) -> Json:
        async with self._finished() as match:
            if not 0 <= at <= match.state.move_count:
                raise Refusal(f"This game has the moves 0 to {match.state.move_count}.")

            def work() -> Json:
                state, before = match.replay().filmed(at)
                return moment(named(state, self.ticket.names), before, viewer)

            return await playing(work)

    async def close(self, reason: str = "") -> None:
        """With a reason, browsers are told not to come back."""
        async with self._turn:
            self._closed = True
            await self._pacer.close()
            if reason:
                self.tell_all({"type": "closed", "reason": reason})
            for browser in self.browsers:
                browser.hang_up()
