"""Decides what the screen may hold: whose view, what they have been told, what is fleeting."""

import time
from collections.abc import Collection, Sequence

from rich.text import Text

from rulekit.api import Game, State, describe
from rulekit.cli.drawing.digest import without_setting_up
from rulekit.cli.drawing.lines import Json, plain, wrapped
from rulekit.cli.drawing.look import Look
from rulekit.cli.drawing.scene import Scene, with_glimpses
from rulekit.cli.drawing.story import score_sheet, sentence, story
from rulekit.cli.terminal.screen import Screen

_ROOM_FOR_MENU_AND_STORY = 7
_PACES_TO_GLIMPSE = 2.5
_SHORTEST_GLIMPSE = 1.0


def _lasting(events: Sequence[Json], state: State) -> list[Json]:
    """All but the glimpses into a spread, since to remember those is the game."""
    if all(event["kind"] != "show" for event in events):
        return list(events)
    spreads = {zone["id"] for zone in state.view(None)["zones"] if zone["layout"] == "spread"}
    return [
        event
        for event in events
        if event["kind"] != "show" or all(p["place"] not in spreads for p in event["pieces"])
    ]


class Display:
    """`viewer` is the seat whose view is on the screen, or None for a spectator's."""

    def __init__(
        self, screen: Screen, game: Game, names: Sequence[str], people: Sequence[int], pace: float
    ) -> None:
        self.screen = screen
        self.look = Look(game, len(names))
        self.viewer = people[0] if people else None
        self.glimpses: list[Json] = []
        self.glimpse_ends = 0.0
        self._names = names
        self._people = people
        self._glimpse_seconds = max(pace * _PACES_TO_GLIMPSE, _SHORTEST_GLIMPSE)
        actions = describe(game, len(names))["actions"]
        self._secret_actions = {each["name"] for each in actions if each["seen_by"] != "everyone"}
        self._secrets = self._curtained = False
        self._at_keyboard: int | None = None
        # Counts of each seat's events: those it has had, and those before its last move.
        self._told = dict.fromkeys([None, *people], 0)
        self._recap = dict(self._told)
        self._compared = 0

    @property
    def width(self) -> int:
        return self.screen.output.width

    def table(self, state: State, lit: Collection[str] = ()) -> list[Text]:
        view = self.look.bookkeeping.view(state.view(self.viewer))
        if self.glimpses:
            view = with_glimpses(view, self.glimpses)
        lines = Scene(view, self.look, self._names, self.width, lit).lines()
        if len(lines) > self.screen.output.height - _ROOM_FOR_MENU_AND_STORY:
            lines = Scene(view, self.look, self._names, self.width, lit, compact=True).lines()
        for event in self.glimpses:
            lines += wrapped(sentence(event["text"], self.look, "bold"), self.width)
        return [Text(), *lines]

    def skip_to(self, state: State) -> None:
        """Counts all that has happened as told, after an undo or when a game is resumed."""
        self._told = {seat: len(state.events(seat)) for seat in self._told}
        self._recap = dict(self._told)
        self._compared = 0
        self.glimpses = []

    def remind(self, state: State, since: State) -> None:
        """Picks up a resumed game's story from an earlier state, without what was fleeting."""
        self.skip_to(state)
        seat = self.viewer if len(self._people) == 1 else None
        events = state.events(seat, len(since.events(seat)))
        self.screen.log(story(_lasting(events, state), self.look, self.width))

    def tell(self, state: State) -> bool:
        """Logs what the viewer has not been told, and says whether there was anything."""
        if not self._curtained and self._keeps_secrets(state):
            # Nobody has been called to the screen alone yet, so all may be looking.
            self.viewer = self._at_keyboard = None
        events = state.events(self.viewer, self._told[self.viewer])
        self._told[self.viewer] += len(events)
        if self._told[self.viewer] == len(events):
            events = without_setting_up(events)
        if len(self._people) > 1 and not self._secrets:
            for seat, told in self._told.items():
                self._told[seat] += len(state.events(seat, told))
            self._recap = dict(self._told)
        if self.screen.output.live or not self._people:
            # A pipe cannot take a line back, but a person at its end needs the glimpse to play.
            glimpses = [event for event in events if event["kind"] == "show"]
            events = _lasting(events, state)
            if glimpses and self.screen.output.live:
                self.glimpses = glimpses
                self.glimpse_ends = time.monotonic() + self._glimpse_seconds
        lines = story(events, self.look, self.width)
        self.screen.log(lines)
        return bool(lines)

    def flash(self, state: State) -> bool:
        """Holds the glimpses on the screen for their moment, and says whether there were any."""
        if not self.glimpses:
            return False
        self.screen.hold(self.table(state), self.glimpse_ends - time.monotonic())
        self.glimpses = []
        return True

    def moving(self, state: State, seat: int) -> None:
        """A person is about to move: their next look at the screen picks the story up here."""
        self._recap[seat] = self._told[seat]
        self._recap[None] = len(state.events(None))

    def call(self, state: State, seat: int) -> None:
        """Gives the screen to a person, behind a curtain if another could learn a secret."""
        if seat == self._at_keyboard:
            return
        if self._keeps_secrets(state):
            self.flash(state)
            if self._at_keyboard is not None:
                self.screen.wipe()
            call = Text.assemble("Pass the keyboard to ", self.look.seat(seat), ".")
            self.screen.ask([], [call], plain("Press Enter when nobody else is looking. "))
            self.screen.erase()
            self._retell(state, seat)
            self._curtained = True
        self.viewer = self._at_keyboard = seat

    def _retell(self, state: State, seat: int | None) -> None:
        """Repeats what was wiped since the seat's last move, except what was fleeting."""
        wiped = state.events(seat, self._recap[seat])[
            : max(self._told[seat] - self._recap[seat], 0)
        ]
        if not self._recap[seat]:
            wiped = without_setting_up(wiped)
        self.screen.log(story(_lasting(wiped, state), self.look, self.width))

    def _keeps_secrets(self, state: State) -> bool:
        """Whether these people have ever seen different things, or are about to."""
        if len(self._people) > 1 and not self._secrets:
            views: list[Json] = [
                state.view(seat) | {"seat": None, "prompt": None} for seat in self._people
            ]
            news = [state.events(seat, self._compared) for seat in self._people]
            self._compared += len(news[0])
            self._secrets = (
                views[0]["asking"] == "together"
                or not self._secret_actions.isdisjoint(views[0]["actions"])
                or any(view != views[0] for view in views)
                or any(events != news[0] for events in news)
            )
        return self._secrets

    def leave(self, state: State) -> None:
        """Clears the frame, and any one person's secrets, for what is said to the whole table."""
        self.glimpses = []
        if self._at_keyboard is not None and self._keeps_secrets(state):
            self.screen.wipe()
            self.viewer = self._at_keyboard = None
            self._told[None] = self._recap[None]
        self.screen.erase()

    def ending(self, state: State) -> None:
        self.tell(state)
        self.flash(state)
        self.leave(state)
        self.tell(state)
        self.glimpses = []
        sheet = score_sheet(state.view(None), self.look, self._names, self.width)
        self.screen.log(self.table(state) + sheet)
