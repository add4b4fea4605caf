"""What happens at a table when nobody touches it: bots, forced moves, the clock and a countdown.

Nothing happens unless a browser is there to see it. All of this runs on the event loop.
"""

import asyncio
import logging
import random
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from rulekit.bots import BotError
from rulekit.model.diagnostics import IllegalMove, RuleError
from rulekit.model.layout import seat_name
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.web.browser import Browser
from rulekit.web.frames import Json
from rulekit.web.house import STAND_IN, House
from rulekit.web.limits import Refusal
from rulekit.web.match import Match
from rulekit.web.store import HUMAN, Ticket

_log = logging.getLogger("rulekit.web")
_PACES_IN_A_RACE = (2.0, 4.0)
_COUNTDOWN_SECONDS = 3.0


class Paced(Protocol):
    """What is needed of a room."""

    ticket: Ticket
    path: Path
    browsers: list[Browser]
    code_folders: list[str]
    # By seat, the move that will play itself.
    forced: dict[int, str]

    async def play(self, seat: int, text: str, at: int, stand_in: str = "") -> int: ...
    def tell_all(self, frame: Json) -> None: ...
    def settle(self) -> None: ...


@dataclass(frozen=True)
class _Errand:
    """A move that the server will make. `choice` tells a seat's choice from its next."""

    kind: Literal["bot", "forced", "clock"]
    detail: str
    choice: tuple[int, int]


class Pacer:
    def __init__(self, house: House, room: Paced) -> None:
        self._house, self._room = house, room
        self._errands: dict[int, tuple[_Errand, asyncio.Task[None]]] = {}
        self._thoughts: dict[int, asyncio.Task[tuple[str, float]]] = {}
        self._slow: dict[int, float] = {}
        self._read_by, self._all_seen = 0.0, asyncio.Event()
        # Times that are sent to all allow only for what all were shown, or would betray the rest.
        self._shared_by = 0.0
        self._race_begun = 0
        self._countdown: asyncio.TimerHandle | None = None
        self._time_left: dict[int, tuple[_Errand, float]] = {}
        # By the event loop's clock.
        self.deadlines: dict[int, float] = {}
        self.missing: list[int] = []

    @staticmethod
    def now() -> float:
        return asyncio.get_running_loop().time()

    @property
    def race_starts(self) -> float | None:
        return self._countdown.when() if self._countdown else None

    def holds_race(self, match: Match) -> bool:
        return match.racing and self._race_begun != match.races

    def shown(self, holds: list[float], to_all: bool) -> None:
        """Screens have been sent frames that take so many seconds to play back."""
        now, tempo = self.now(), self._house.tempo
        if longest := max(holds, default=0) * tempo:
            self._read_by = max(self._read_by, now + longest)
            self._all_seen.clear()
        if to_all:
            self._shared_by = max(self._shared_by, now + min(holds, default=0) * tempo)

    def note_seen(self, at: int) -> None:
        looking = [browser for browser in self._room.browsers if browser.shows_table]
        seated = [browser for browser in looking if browser.seats]
        if all(browser.seen >= at for browser in seated or looking):
            self._read_by = self._shared_by = 0.0
            self._all_seen.set()

    def forgive(self) -> None:
        """Lets a bot that has failed try again."""
        self._errands = {seat: run for seat, run in self._errands.items() if not run[1].done()}

    def settle(self, match: Match, paused: bool) -> None:
        """Starts what is due, and stops what is no longer."""
        self._gather_runners(match)
        idle = paused or not self._room.browsers or self.holds_race(match)
        waiting = () if idle or match.state.move_count >= MOVES_IN_A_GAME else match.state.waiting
        due = {seat: errand for seat in waiting if (errand := self._errand(match, seat))}
        for seat, (errand, task) in list(self._errands.items()):
            if due.get(seat) != errand:
                del self._errands[seat]
                if seat in self.deadlines:
                    self._time_left[seat] = errand, self.deadlines.pop(seat) - self.now()
                if task is not asyncio.current_task():
                    task.cancel()
        for seat, errand in due.items():
            if seat not in self._errands:
                if errand.kind == "clock":
                    self._wind_up(seat, errand)
                self._errands[seat] = errand, asyncio.create_task(self._run(match, seat, errand))

    def _errand(self, match: Match, seat: int) -> _Errand | None:
        ticket, choice = self._room.ticket, (match.undos, match.asked_at[seat])
        if match.kinds[seat] != HUMAN:
            return _Errand("bot", match.kinds[seat], choice)
        if ticket.links[seat] and seat in self._room.forced:
            return _Errand("forced", self._room.forced[seat], choice)
        if match.racing or not (ticket.setup.get("clock") and ticket.all_came):
            return None
        # At one screen, people can only choose one after the other, and whoever has it comes first.
        queue = [
            other
            for other in match.state.waiting
            if ticket.links[other] == ticket.links[seat] and match.kinds[other] == HUMAN
        ]
        looking = {browser.seat for browser in self._room.browsers}
        first = min(queue, key=lambda other: other not in looking)
        return _Errand("clock", STAND_IN, choice) if first == seat else None

    def _wind_up(self, seat: int, errand: _Errand) -> None:
        stopped, left = self._time_left.pop(seat, (None, 0.0))
        if stopped == errand:
            self.deadlines[seat] = self.now() + left
        else:
            starts = max(self.now(), self._shared_by)
            self.deadlines[seat] = starts + self._room.ticket.setup["clock"]

    def _gather_runners(self, match: Match) -> None:
        # The people at a split screen are there once their panes are.
        ready = (one for one in self._room.browsers if one.is_ready and one.screen != "split")
        present = {seat for browser in ready for seat in browser.seats}
        held = self.holds_race(match)
        people = [seat for seat in match.state.waiting if held and match.kinds[seat] == HUMAN]
        self.missing = [seat for seat in people if seat not in present]
        if held and not (people and len(match.state.waiting) > 1):
            self._race_begun = match.races
        elif held and not self.missing and not self._countdown:
            if not (seconds := _COUNTDOWN_SECONDS * self._house.tempo):
                self._race_begun = match.races
                return
            starts = max(self.now(), self._shared_by) + seconds
            self._countdown = asyncio.get_running_loop().call_at(starts, self._begin_race, match)
        if self._countdown and (self.missing or not self.holds_race(match)):
            self._countdown.cancel()
            self._countdown = None

    def _begin_race(self, match: Match) -> None:
        self._race_begun, self._countdown = match.races, None
        self._room.settle()

    async def _let_people_read(self) -> None:
        while (left := self._read_by - self.now()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._all_seen.wait(), left)

    async def _think(self, seat: int, bot: str, at: int) -> str:
        """An answer that is no longer wanted is waited out, since a new process costs more."""
        if (earlier := self._thoughts.get(seat)) and not earlier.done():
            await asyncio.wait([earlier])
        table = {"record": str(self._room.path), "code_folders": self._room.code_folders}
        question = table | {"bot": bot, "seat": seat, "at": at}
        thought = self._thoughts[seat] = asyncio.create_task(self._house.thinkers.move(question))
        thought.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([thought])
        text, self._slow[seat] = thought.result()
        return text

    async def _choose(self, match: Match, seat: int, errand: _Errand) -> tuple[str, int]:
        """Gives the move and the move count that it answers, when it is time to make it."""
        pace = self._house.pace
        if errand.kind == "clock":
            await asyncio.sleep(self.deadlines[seat] - self.now())
        elif match.racing:
            await asyncio.sleep(pace * self._slow.get(seat, 1) * random.uniform(*_PACES_IN_A_RACE))
        at, began = match.state.move_count, self.now()
        is_forced = errand.kind == "forced"
        text = errand.detail if is_forced else await self._think(seat, errand.detail, at)
        if errand.kind != "clock" and not match.racing:
            thought_for = self.now() - max(began, self._read_by)
            await self._let_people_read()
            await asyncio.sleep(pace - max(0, thought_for))
        return text, at

    async def _run(self, match: Match, seat: int, errand: _Errand) -> None:
        room, stand_in = self._room, errand.detail if errand.kind == "clock" else ""
        while True:
            at = match.state.move_count
            try:
                text, at = await self._choose(match, seat, errand)
                await room.play(seat, text, at, stand_in)
            except (IllegalMove, BotError, RuleError, Refusal, OSError) as error:
                if isinstance(error, IllegalMove) and match.state.move_count > at:
                    continue  # Somebody was quicker.
                _log.error("The table in %s is held up: %s", room.path, error)
                # What a bot says as it fails may give its hand away.
                discreet = (
                    f"The bot in seat {seat_name(seat)} failed. The server's terminal says why."
                )
                fault = discreet if isinstance(error, BotError) else str(error)
                room.tell_all({"type": "fault", "fault": f"{fault}\nReload to let it try again."})
                return
            if stand_in:
                news = f"Time ran out, so a bot moved for {room.ticket.called(seat)}."
                room.tell_all({"type": "news", "text": news})
            return

    async def close(self) -> None:
        if self._countdown:
            self._countdown.cancel()
        tasks = [*(task for _, task in self._errands.values()), *self._thoughts.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
