"""Whose view each browser has, also where several people share one. This runs in a thread."""

from collections.abc import Iterable

from rulekit.api import see_alike
from rulekit.web.browser import Browser, encoded
from rulekit.web.catalogue import Offer
from rulekit.web.frames import Json, Viewer, introduction
from rulekit.web.match import Match
from rulekit.web.store import HUMAN, Ticket


def sitters(match: Match, ticket: Ticket) -> list[Json]:
    """Who sits in each seat now."""
    return [
        {"kind": kind, "name": name} for kind, name in zip(match.kinds, ticket.names, strict=True)
    ]


def people_at(match: Match, browser: Browser) -> list[int]:
    """Those of its seats that no bot plays, if there are any."""
    return [seat for seat in browser.seats if match.kinds[seat] == HUMAN] or list(browser.seats)


def next_at(match: Match, browser: Browser) -> int | None:
    """Who at this screen is waited for. The one who is looking comes first."""
    waiting = match.state.waiting
    asked = [seat for seat in browser.seats if seat in waiting and match.kinds[seat] == HUMAN]
    return browser.seat if browser.seat in asked else next(iter(asked), None)


class Showing:
    """One round of frames, with each viewer's made once. `holds` are their playbacks."""

    def __init__(self, match: Match, ticket: Ticket, offer: Offer | None) -> None:
        self._match, self._ticket, self._offer = match, ticket, offer
        self._made: dict[Viewer, str] = {}
        self.holds: list[float] = []
        self.frames: list[tuple[Browser, str]] = []

    def greeting(self, browser: Browser) -> Json:
        match, ticket = self._match, self._ticket
        return {
            "type": "hello",
            "seat": browser.seat,
            "game": introduction(match.state, self._offer),
            "setup": ticket.setup | {"seats": sitters(match, ticket)},
            "history": match.frames.history(match.state, browser.seat),
            "watch": ticket.watch,
            "shared": len(browser.seats) > 1 and browser.screen == "open",
        }

    def _frame(self, viewer: Viewer) -> str:
        if viewer not in self._made:
            match = self._match
            frame = match.frames.frame(match.faced_by(viewer), viewer)
            if match.cut_short and match.given_up_by is None and (view := frame["view"]):
                view["verdict"] = {"words": [{"text": "The record stops here"}], "reason": []}
            self.holds.append(frame["hold"])
            self._made[viewer] = encoded(frame)
        return self._made[viewer]

    def _show(self, browser: Browser, greets: bool) -> None:
        if greets:
            self.frames.append((browser, encoded(self.greeting(browser))))
        self.frames.append((browser, self._frame(browser.seat)))

    def update(self, browsers: Iterable[Browser], anew: bool = False) -> None:
        """Brings them up to date. `anew` is for a past that is no longer as they were told."""
        for browser in browsers:
            before = browser.screen
            if len(browser.seats) > 1:
                self._share(browser)
            else:
                browser.screen = "open"
            if browser.shows_table:
                self._show(browser, anew or browser.screen != before)
            elif browser.screen == "split" != before and browser.seat is None:
                # The page around the panes still has the game's name and rules to show.
                self.frames.append((browser, encoded(self.greeting(browser))))
            if browser.screen == "open":
                for seat in browser.seats:  # All of them have now been shown these events.
                    self._frame(seat)

    def _share(self, browser: Browser) -> None:
        match = self._match
        people, asked = people_at(match, browser), next_at(match, browser)
        runners = set(people) & set(match.state.waiting)
        if match.racing and (len(runners) > 1 or browser.screen == "split"):
            browser.screen = "split"
        elif match.state.over or see_alike(match.state, browser.seats):
            stays = browser.seat if browser.seat in people else people[0]
            browser.screen, browser.seat = "open", stays if asked is None else asked
        elif browser.screen != "private":
            browser.screen = "covered"

    def turn_to(self, browser: Browser, seat: Viewer) -> None:
        browser.seat = seat
        if browser.screen == "covered":
            browser.screen = "private"
        self._show(browser, greets=True)
