"""Tells a match to one viewer: its views with the beats between them, its log and its prompts.

A sentence is a list of parts, which `sentences` describes. A passage is one line of the log:
`id`, `kind` (move, remark, pause, table or end), `seat`, `words`, `outcome` and `details`. It may
come again with more details, under the same `id`. A beat is a `view` with the `events` and
`passages` that led to it. It has a `hold` (look, pause or None), the pause's `words`, the `seconds`
for which to hold it, and how many events the viewer has then been `told`.
"""

import copy
from collections.abc import Iterator, Sequence
from itertools import islice

from rulekit.api import Game, State, rulebook_of
from rulekit.api.seating import given_up_by
from rulekit.api.state import listing_of, stills_of, table_to_read
from rulekit.engine import driver, views
from rulekit.engine.camera import Still
from rulekit.engine.events import Event, heard
from rulekit.engine.notation import move_parser
from rulekit.engine.notation.drafts import chosen_by
from rulekit.engine.notation.phrases import Json, who_won
from rulekit.engine.observer import observer_of
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.functions import Fault
from rulekit.presentation.bookkeeping import Bookkeeping
from rulekit.presentation.laid_down import laying_actions
from rulekit.presentation.passages import OPENERS, Passages, Written
from rulekit.presentation.prompts import Prompter
from rulekit.presentation.score_sheet import ScoreSheet
from rulekit.presentation.sentences import Sentence, Speech, capital, text_of
from rulekit.presentation.things import spoken
from rulekit.reader import Scalar
from rulekit.runtime.table import Table

Viewer = int | None
_SECONDS_TO_LOOK = 1.2
_LETTERS_A_SECOND = 15
_LONGEST_HOLD = 12.0
_ON_THE_TABLE = ("zones", "boards")


def told(state: State, viewer: Viewer) -> int:
    """How many events the viewer has heard."""
    return _told(table_to_read(state), viewer)


def _told(table: Table, viewer: Viewer) -> int:
    observer = observer_of(table)
    return observer.told - observer.unheard[table.layout.players if viewer is None else viewer]


class Narrator:
    """`names` are the players', by seat. One that is empty or missing gives `P1`."""

    def __init__(self, game: Game, players: int, names: Sequence[str] = ()) -> None:
        rulebook = rulebook_of(game)
        rules, look = rulebook.checked(players).rules, rulebook.rules.mapping("look")
        self.names = tuple(names)
        self.titles = {
            entry.key.text: " ".join(entry.value.text.split())
            for entry in look.mapping("titles")
            if isinstance(entry.value, Scalar) and entry.value.text.strip()
        }
        self._layout, self._bookkeeping = rules.layout, Bookkeeping(game)
        self._laying = frozenset(laying_actions(rules))
        scores = look.scalar("scores")
        self._sheet = ScoreSheet(rules, bool(scores and scores.text == "open"), self.title)

    def named(self, names: Sequence[str]) -> "Narrator":
        twin = copy.copy(self)
        twin.names = tuple(names)
        return twin

    def title(self, name: str) -> str:
        return self.titles.get(name) or spoken(name)

    def _speech(self, viewer: Viewer) -> Speech:
        return Speech(self._layout, viewer, self.names, self.titles)

    def view(self, state: State, viewer: Viewer) -> Json:
        """The state's view without the bookkeeping, and with a `sheet` and a `verdict`."""
        table = table_to_read(state)
        try:
            view = views.view(table, viewer, is_only_read=True)
        except Fault as fault:
            raise driver.rule_error(fault, table.program.span) from None
        return self._shown(view, table) | {"verdict": self._verdict(state, view)}

    def _shown(self, view: Json, table: Table) -> Json:
        result = view["result"]
        sheet = self._sheet.of(result["sheet"]) if result else self._sheet.so_far(table)
        return self._bookkeeping.view(view) | {"sheet": sheet, "verdict": None}

    def _verdict(self, state: State, view: Json) -> Json | None:
        if not (result := view["result"]):
            return None
        speech = self._speech(view["seat"])
        words = who_won(result["winners"], result["draw"], view.get("teams", {}), speech.player)
        reason = speech.title(result["ending"]) if result["ending"] else ""
        if (leaver := given_up_by(state)) is not None:
            resigned = f"{speech.player(leaver)} resigned"
            words, reason = (words, resigned) if result["winners"] else (resigned, "")
        return {"words": speech.parts(words), "reason": speech.parts(reason)}

    def _heard(self, state: State, viewer: Viewer) -> Iterator[Event]:
        return heard(observer_of(table_to_read(state)).log, self._speech(viewer))

    def _passages(
        self, events: Sequence[Event], viewer: Viewer, first: int, written: Written
    ) -> Passages:
        hidden = self._bookkeeping.hidden
        return Passages(self._speech(viewer), events, first, self._laying, hidden, written)

    def log(
        self,
        state: State,
        viewer: Viewer,
        until: int | None = None,
        most: int | None = 150,
        since: int = 0,
        written: Written = "none",
    ) -> list[Json]:
        """The last passages among these events."""
        count = told(state, viewer)
        until = count if until is None else min(until, count)
        events, lines = [], 0
        for event in islice(self._heard(state, viewer), count - until, max(0, count - since)):
            events.append(event)
            lines += event[0] in OPENERS and event[0] != "turn"
            # A line of secret moves is made of one for each player.
            if most is not None and lines > most + state.players:
                break
        first = until - len(events)
        found = self._passages(events[::-1], viewer, first, written).between(first, until)
        return found if most is None else found[-most:]

    def beats(
        self,
        state: State,
        viewer: Viewer,
        since: int,
        glimpses: bool = True,
        written: Written = "none",
    ) -> list[Json]:
        """All that follows the first `since` events. The last beat is the present.

        Only a move that was made under `filming` has others. `glimpses` are for the events, and
        `written` says which of them the passages have.
        """
        now, count = self.view(state, viewer), told(state, viewer)
        events = state.events(viewer, since)
        since = count - len(events)
        raw = list(islice(self._heard(state, viewer), len(events)))[::-1]
        passages, beats, start = self._passages(raw, viewer, since, written), [], since
        for view, end, hold in [*self._holds(state, viewer, since, now), (now, count, None)]:
            news = self._bookkeeping.events(events[start - since : end - since])
            lines = passages.between(start, end)
            beats.append(
                {
                    "view": view,
                    "events": [event for event in news if glimpses or event["kind"] != "show"],
                    "passages": lines,
                    "hold": hold,
                    "words": lines[-1]["words"] if hold == "pause" else [],
                    "seconds": _seconds(lines, start) if hold else 0,
                    "told": end,
                }
            )
            start = end
        return beats

    def _holds(
        self, state: State, viewer: Viewer, since: int, now: Json
    ) -> Iterator[tuple[Json, int, str]]:
        """A look at what the viewer has just seen, or is left with, would show nothing."""
        last = now
        for still in stills_of(state):
            end = _told(still.table, viewer)
            if end <= since or (still.groups and still.groups <= self._bookkeeping.hidden):
                continue
            view = self._still_view(still, viewer, now)
            is_new = all(any(view[k] != other[k] for k in _ON_THE_TABLE) for other in (last, now))
            if is_new or not still.groups:
                yield view, end, "look" if still.groups else "pause"
                last = view

    def _still_view(self, still: Still, viewer: Viewer, now: Json) -> Json:
        # Copies of the state share the still, and may be read in other threads.
        table = still.table.copy()
        try:
            view = views.view(table, viewer, is_only_read=True)
        except Fault:
            # The rule of a team need not make sense in the middle of a move.
            observer_of(table).teams = {} if now["result"] else now.get("teams", {})
            view = views.view(table, viewer, is_only_read=True)
        return self._shown(view, table)

    def prompts(self, state: State, seat: int) -> Json | None:
        """`move` is for before anything is picked. Among the `choices`, the first that fits counts.

        One fits by its `action`, its `choice`, and the texts that it comes `after`, if it has any.
        """
        if seat not in state.waiting:
            return None
        listing, table = listing_of(state, seat), table_to_read(state)
        try:
            return Prompter(self._speech(seat), table, seat).all(listing)
        except Fault as fault:
            raise driver.rule_error(fault, table.program.span) from None

    def prompt(self, state: State, seat: int, picked: Sequence[str]) -> Sentence:
        """For what follows these words of a draft. Raises IllegalMove if they lead nowhere."""
        table, speech = table_to_read(state), self._speech(seat)
        move_parser.check_waiting(table, seat)
        try:
            prompter, so_far = Prompter(speech, table, seat), chosen_by(table, seat, picked)
            return speech.parts(prompter.following(so_far))
        except Fault as fault:
            raise driver.rule_error(fault, table.program.span) from None

    def refusal(self, state: State, seat: int, text: str, error: Exception) -> Sentence:
        """The error with which this move was refused, with the names that people read."""
        table, speech = table_to_read(state), self._speech(seat)
        reasons = []
        for words in (None, speech):
            try:
                move_parser.check_waiting(table, seat, words)
                move_parser.read_move(table, seat, text, words)
            except (IllegalMove, Fault) as refusal:
                reasons.append(str(refusal))
        is_the_same = len(reasons) == 2 and reasons[0] == str(error)
        return speech.parts(reasons[1] if is_the_same else capital(speech.quote(str(error))))


def _seconds(passages: Sequence[Json], start: int) -> float:
    """Long enough to look, and to read what the rules have just said."""
    said = [p for p in passages if p["id"] >= start and p["kind"] in ("remark", "pause")]
    letters = sum(len(text_of(passage["words"])) for passage in said)
    return round(min(_SECONDS_TO_LOOK + letters / _LETTERS_A_SECOND, _LONGEST_HOLD), 1)
