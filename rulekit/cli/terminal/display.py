"""Decides what the screen may hold: whose view, what they have been told, what is fleeting."""

import time
from collections.abc import Collection, Sequence

from rich.text import Text

from rulekit.api import Game, State, see_alike
from rulekit.bots import racing
from rulekit.cli.drawing.lines import paragraph, plain, wrapped
from rulekit.cli.drawing.look import Look
from rulekit.cli.drawing.scene import Scene, with_glimpses
from rulekit.cli.drawing.story import running_score, score_sheet, sentence, story
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.seats import USUAL_PACE
from rulekit.model.layout import seat_name
from rulekit.presentation.narrator import Narrator, told
from rulekit.presentation.passages import Written
from rulekit.presentation.things import Json

_ROOM_FOR_MENU_AND_STORY = 7
_PACES_TO_GLIMPSE = 2.5
_SHORTEST_GLIMPSE = 1.0
_LINES_UNFOLDED = 8


class Display:
    """`viewer` is the seat whose view is on the screen, or None for a spectator's.

    `sitters` say who sits in each seat, and `names` what the story calls them, if not P1 and P2.
    """

    def __init__(
        self,
        screen: Screen,
        game: Game,
        sitters: Sequence[str],
        people: Sequence[int],
        pace: float,
        names: Sequence[str] = (),
    ) -> None:
        self.screen = screen
        self.look = Look(game, len(sitters))
        self.narrator = Narrator(game, len(sitters), names)
        self.viewer = people[0] if people else None
        self.glimpses: list[Json] = []
        self.glimpse_ends = 0.0
        self.sitters, self.people = sitters, people
        self._glimpse_seconds = max(pace * _PACES_TO_GLIMPSE, _SHORTEST_GLIMPSE)
        # How long the views between two moves are held, against the time that they ask for.
        self.tempo = min(pace / USUAL_PACE, 1) if screen.keys.timed else 0
        self._secrets = self._curtained = False
        self._at_keyboard: int | None = None
        # Counts of each seat's events: those it has had, and those before its last move.
        self._told = dict.fromkeys([None, *people], 0)
        self._recap = dict(self._told)

    @property
    def width(self) -> int:
        return self.screen.output.width

    def name(self, seat: int) -> Text:
        name = "".join(self.narrator.names[seat : seat + 1]) or seat_name(seat)
        return plain(name, f"bold {self.look.seat_colour(seat)}")

    def table(self, state: State, lit: Collection[str] = ()) -> list[Text]:
        return self._drawn(self.narrator.view(state, self.viewer), lit)

    def _drawn(self, view: Json, lit: Collection[str] = ()) -> list[Text]:
        if self.glimpses:
            view = with_glimpses(view, self.glimpses)
        for compact in (False, True):
            titles = self.narrator.titles
            lines = Scene(view, self.look, self.sitters, self.width, lit, compact, titles).lines()
            if view["sheet"] and not view["result"]:
                lines[1:1] = running_score(view["sheet"], self.look, self.width, compact)
            if len(lines) <= self.screen.output.height - _ROOM_FOR_MENU_AND_STORY:
                break
        for event in self.glimpses:
            lines += paragraph(event["text"], self.width, "bold")
        return [Text(), *lines]

    def _log(self, passages: Sequence[Json]) -> bool:
        self.screen.log(lines := story(passages, self.look, self.width))
        return bool(lines)

    def _recount(self, state: State, seat: int | None, since: int, until: int | None) -> None:
        self._log(self.narrator.log(state, seat, until, None, since, "lasting"))

    def unfolded(self, state: State) -> list[Text]:
        """The last lines of the viewer's story, each with all that came of it."""
        passages = self.narrator.log(state, self.viewer, most=_LINES_UNFOLDED, written="lasting")
        lines = story(passages, self.look, self.width, unfolded=True)
        return lines or [plain("Nothing has happened yet.")]

    def skip_to(self, state: State) -> None:
        """Counts all that has happened as told, after an undo or when a game is resumed."""
        self._told = {seat: told(state, seat) for seat in self._told}
        self._recap = dict(self._told)
        self.glimpses = []

    def remind(self, state: State, since: State) -> None:
        """Picks up a resumed game's story from an earlier state, without what was fleeting."""
        self.skip_to(state)
        seat = self.viewer if len(self.people) == 1 else None
        self._recount(state, seat, told(since, seat), None)

    def tell(self, state: State) -> bool:
        """Plays back what the viewer has not been told, and says whether there was anything."""
        if self._keeps_secrets(state) and not self._curtained:
            # Nobody has been called to the screen alone yet, so all may be looking.
            self.viewer = self._at_keyboard = None
        since = self._told[self.viewer]
        for seat in [self.viewer] if self._secrets else self._told:
            self._told[seat] = told(state, seat)
        if len(self.people) > 1 and not self._secrets:
            self._recap = dict(self._told)
        if since == self._told[self.viewer]:
            return False
        if not self.screen.output.live:
            # A pipe cannot take a line back, but a person at its end needs the glimpse to play.
            written: Written = "all" if self.people else "lasting"
            return self._log(self.narrator.log(state, self.viewer, None, None, since, written))
        beats = self.narrator.beats(state, self.viewer, since, written="lasting")
        return self._play_back(beats, 0 if racing(state) else self.tempo)

    def _play_back(self, beats: Sequence[Json], tempo: float) -> bool:
        """A line cannot grow once it is printed, so it comes whole with its first beat."""
        whole = {passage["id"]: passage for beat in beats for passage in beat["passages"]}
        has_news = False
        for beat in beats:
            news = [whole.pop(p["id"]) for p in beat["passages"] if p["id"] in whole]
            if glimpses := [event for event in beat["events"] if event["kind"] == "show"]:
                self.glimpses = glimpses
            if beat["hold"] and tempo:
                # A pause's words stand under the table while it lasts.
                self._log(news[:-1] if beat["words"] else news)
                self._hold(beat, tempo)
                news = news[-1:] if beat["words"] else []
            has_news = self._log(news) or has_news
        self.glimpse_ends = time.monotonic() + self._glimpse_seconds
        return has_news

    def _hold(self, beat: Json, tempo: float) -> None:
        words = wrapped(sentence(beat["words"], self.look, "bold"), self.width)
        frame = [*self._drawn(beat["view"]), *words, plain("Enter goes on.", "dim")]
        seconds = beat["seconds"] * tempo
        self.screen.hold(frame, max(seconds, self._glimpse_seconds * bool(self.glimpses)))
        self.glimpses = []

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
        self._recap[None] = told(state, None)

    def call(self, state: State, seat: int) -> None:
        """Gives the screen to a person, behind a curtain if another could learn a secret."""
        if seat == self._at_keyboard:
            return
        if self._keeps_secrets(state):
            self.flash(state)
            if self._at_keyboard is not None:
                self.screen.wipe()
            # Secrets that have all come out, as sealed moves do, need no curtain any more.
            self._secrets = self._curtained = not self._can_share(state, self._recap[seat])
            if self._secrets:
                call = Text.assemble("Pass the keyboard to ", self.name(seat), ".")
                self.screen.ask([], [call], plain("Press Enter when nobody else is looking. "))
                self.screen.erase()
            # What was wiped since the seat's last move is told again, unless it was fleeting.
            self._recount(state, seat, self._recap[seat], self._told[seat])
        self.viewer = self._at_keyboard = seat

    def _can_share(self, state: State, since: int) -> bool:
        if not see_alike(state, self.people):
            return False
        first, *others = (state.events(seat, since) for seat in self.people)
        return all(events == first for events in others)

    def _keeps_secrets(self, state: State) -> bool:
        """Whether these people have seen different things since they last shared, or soon will."""
        self._secrets = self._secrets or not see_alike(state, self.people)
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
        names = [
            name if name == sitter or not sitter else f"{name} ({sitter})"
            for seat, sitter in enumerate(self.sitters)
            for name in [self.name(seat).plain]
        ]
        view = self.narrator.named(names).view(state, None)
        sheet = score_sheet(view, self.look, self.sitters, self.width)
        self.screen.log(self.table(state) + sheet)
