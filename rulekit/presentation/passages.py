"""Cuts one viewer's events into the lines of a log: a move or a remark, and what came of it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulekit.engine.announcements import Announcement, Parts, announcement
from rulekit.engine.events import Event, in_words
from rulekit.engine.knowledge.sight import EVERYONE, Glimpse, glimpses_in
from rulekit.engine.notation.phrases import Json, who_won
from rulekit.model.wording import listed
from rulekit.presentation.move_lines import move_line
from rulekit.presentation.sentences import Speech, capital, clauses
from rulekit.presentation.things import is_code

# Which glimpses are written down. To remember those into a spread is the game, so they never last.
Written = Literal["none", "lasting", "all"]
OPENERS = ("play", "secret move", "say", "tell", "pause", "lapsed", "eliminate", "turn", "end")
_JOURNEYS = ("move", "deal", "rotate")
_LEARNT = ("hint", "show", "value")
# What no remark can be taken to have told already.
_NEWS = ("roll", "look", *_LEARNT)
_MOST_EVENTS = 400
_MOST_DETAILS = 40
_MOST_LEARNT = 6
_MOST_OUTCOMES = 3


class _Detail(NamedTuple):
    """`told` is the event in the viewer's marked words, and `at` its number."""

    at: int
    event: Event
    told: Json


@dataclass
class _Passage:
    """Where the author has worded it, only what chance or a look brought is `shown` beside it."""

    at: int
    kind: str
    words: str
    seat: int | None = None
    is_worded: bool = True
    is_turn: bool = False
    # The pieces, places and numbers that its words name.
    numbers: Collection[int] = ()
    pieces: Collection[int] = ()
    places: Collection[int] = ()
    # A move that is no action's, and so has no `says`. A remark about it may stand for one.
    answer: Announcement | None = None
    details: list[_Detail] = field(default_factory=list)


class Passages:
    """`events` are all that the viewer heard from number `first` on.

    `laying` are the actions that put down the pieces that they choose, and `hidden` the names that
    are bookkeeping.
    """

    def __init__(
        self,
        speech: Speech,
        events: Sequence[Event],
        first: int,
        laying: Collection[str],
        hidden: Collection[str],
        written: Written,
    ) -> None:
        self._speech, self._events, self._first = speech, events, first
        self._laying, self._hidden, self._written = laying, hidden, written
        self._all: list[_Passage] = []
        self._secretive: list[int] = []
        # The first table shows what the shuffling and dealing before it came to.
        is_setting_up = first == 0
        for at, event in enumerate(events):
            is_setting_up = is_setting_up and event[0] not in ("play", "secret move", "sealed")
            self._secretive = self._secretive if event[0] == "secret move" else []
            if event[0] in OPENERS:
                self._open(at, event)
            elif event[0] != "sealed" and (event[0] in _LEARNT or not is_setting_up):
                self._take(at, event)

    def between(self, start: int, end: int) -> list[Json]:
        """Those that begin or grow among these events, as far as they have come by then."""
        found = []
        for passage in self._all:
            details = [detail for detail in passage.details if detail.at < end]
            if passage.at < end and (details[-1].at if details else passage.at) >= start:
                told = self._told(passage, details)
                found += [told] * (bool(told["outcome"]) or not passage.is_turn)
        return found

    def _open(self, at: int, event: Event) -> None:
        speech, (kind, _, details), number = self._speech, event, self._first + at
        if kind == "play":
            self._all.append(self._move(at))
        elif kind == "secret move":
            self._secretive.append(details[0])
            who = listed(map(speech.player, self._secretive))
            if self._secretive[1:]:
                self._all[-1].words, self._all[-1].seat = f"{who} each make a secret move.", None
            else:
                words = f"{who} makes a secret move."
                self._all.append(_Passage(number, "move", words, details[0], False))
        elif kind == "turn":
            # What opens a turn, such as drawing a card, did not come of the move before.
            words = f"{speech.player(details[0])}'s turn."
            self._all.append(_Passage(number, "table", words, details[0], False, True))
        elif kind == "end":
            ending, winners, draw, _ = details[0]
            verdict = who_won(winners, draw, speech.layout.teams, speech.player)
            words = f"{speech.title(ending) if ending else 'The game is over'}. {verdict}."
            self._all.append(_Passage(number, "end", words))
        else:
            self._remark(number, event)

    def _remark(self, number: int, event: Event) -> None:
        kind, last = event[0], self._all[-1] if self._all else None
        words = in_words(event, self._speech)["text"] + "." * (kind in ("lapsed", "eliminate"))
        if last and kind in ("say", "pause") and last.is_turn:
            last.is_worded = True
        if last and kind == "say" and last.answer and self._tells_of(last.answer, event[2][0]):
            last.words, last.is_worded, last.answer = words, True, None
        else:
            self._all.append(_Passage(number, "pause" if kind == "pause" else "remark", words))

    def _tells_of(self, answer: Announcement, parts: Parts) -> bool:
        """Whether a remark names the answer to an `ask … for`, or the one who skipped it."""
        if not answer.arguments:
            return any(kind.kind == "player" and value == answer.seat for value, kind in parts)
        chosen, saw = answer.arguments[0], self._speech.saw
        if pieces := {g.piece if saw(g) else None for g in glimpses_in(chosen)}:
            return pieces <= {g.piece if saw(g) else None for g in glimpses_in(parts)}
        wanted = answer.action.choices[0].type.kind
        return any(kind.innermost.kind == wanted and value == chosen for value, kind in parts)

    def _move(self, at: int) -> _Passage:
        speech, lays = self._speech, self._events[at][2][1].name in self._laying
        move = announcement(speech, self._events, at, lays)
        passage = _Passage(self._first + at, "move", "", move.seat, move.says is not None)
        passage.pieces = {g.piece for g in glimpses_in(move.arguments) if lays or speech.saw(g)}
        passage.places = {
            place
            for choice, value in zip(move.action.choices, move.arguments, strict=True)
            if choice.type.kind == "place"
            for place in (value if choice.sizes else [value])
        }
        passage.numbers = [
            value
            for choice, value in zip(move.action.choices, move.arguments, strict=True)
            if choice.type.kind == "number"
        ]
        if move.says is None:
            passage.words = move_line(speech, move, list(self._journeys_after(at))) + "."
            if [choice.name for choice in move.action.choices] in ([move.action.name], []):
                passage.answer = move if move.arguments or move.action.name == "skip" else None
        else:
            passage.words = speech.sentence(move.says)
        return passage

    def _journeys_after(self, at: int) -> Iterator[tuple[Glimpse, int]]:
        for kind, _, details in self._events[at + 1 : at + _MOST_DETAILS]:
            if kind in ("play", "secret move", "turn"):
                break
            yield from details[0] if kind == "move" else ()

    def _take(self, at: int, event: Event) -> None:
        last = self._all[-1] if self._all else None
        if self._is_bookkeeping(event) or (last and len(last.details) >= _MOST_EVENTS):
            return
        detail = _Detail(self._first + at, event, in_words(event, self._speech))
        kind = detail.told["kind"]
        if kind == "show" and not self._is_written(event):
            return
        stands_alone = last is None or last.kind in ("remark", "pause")
        if stands_alone and kind in _NEWS and not (last and self._is_aside(detail)):
            sort = "remark" if kind in _LEARNT else "table"
            self._all.append(_Passage(detail.at, sort, f"{self._headline(detail)}.", None, False))
        elif last:
            last.details.append(detail)

    def _is_aside(self, detail: _Detail) -> bool:
        """A hint about a hand or a pile, for all or before a `tell`, only repeats the author."""
        (kind, audience, details), after = detail.event, detail.at - self._first + 1
        is_told = any(event[0] == "tell" for event in self._events[after : after + 1])
        is_said = audience == EVERYONE or is_told
        return kind == "hint" and is_said and details[0][0].glimpse.slot is None

    def _is_bookkeeping(self, event: Event) -> bool:
        kind, _, details = event
        if kind == "set":
            variable, _, value = details
            is_a_code = not any(glimpses_in(value)) and is_code(value)
            # A variable for pieces is reported whenever it is set, also if it was empty before.
            is_emptied = variable.type.innermost.kind == "piece" and value in (None, ())
            return is_a_code or is_emptied or variable.name.partition("[")[0] in self._hidden
        if not self._hidden or kind not in (*_JOURNEYS, "roll", "turn die", "shuffle"):
            return False
        places = details[0] if kind == "shuffle" else [g.place for g in glimpses_in(details)]
        goals = [goal for _, goal in details[0]] if kind in _JOURNEYS else []
        return all(self._speech.layout.places[n].group in self._hidden for n in (*places, *goals))

    def _is_written(self, show: Event) -> bool:
        is_fleeting = all(found.slot is not None for found in show[2][0])
        return self._written == "all" or (self._written == "lasting" and not is_fleeting)

    def _headline(self, detail: _Detail) -> str:
        """A roll in the open says nothing of whose dice they are."""
        speech, text = self._speech, str(detail.told["text"])
        dice = detail.event[2][0] if detail.event[0] == "roll" else ()
        homes = [speech.layout.places[place] for place in {die.place for die in dice}]
        if len(homes) == 1 and homes[0].owner is not None and homes[0].seen_by == "everyone":
            return f"{speech.player(homes[0].owner)} rolls {speech.pieces(dice, nouns=False)}"
        return text

    def _told(self, passage: _Passage, details: list[_Detail]) -> Json:
        changes = [detail for detail in details if detail.event[0] == "set"]
        lines = [d.told["text"] for d in details if d.event[0] != "set"] + self._values(changes)
        if len(lines) > _MOST_DETAILS + 1:
            lines[_MOST_DETAILS:] = ["and more"]
        parts = self._speech.parts
        return {
            "id": passage.at,
            "kind": passage.kind,
            "seat": passage.seat,
            "words": parts(passage.words),
            "outcome": parts(clauses(self._outcomes(passage, details, changes))),
            "details": list(map(parts, lines)),
        }

    def _outcomes(
        self, passage: _Passage, details: list[_Detail], changes: list[_Detail]
    ) -> list[str]:
        learnt = [d for d in details if d.told["kind"] in ("roll", *_LEARNT)]
        learnt = [d for d in learnt if d.event[0] != "turn die"]
        learnt = [d for d in learnt if not (passage.is_worded and self._is_aside(d))][:_MOST_LEARNT]
        others = [] if passage.is_worded else list(self._unsaid(passage, details))
        shown = sorted(learnt + others[: max(0, _MOST_OUTCOMES - len(learnt))], key=lambda d: d.at)
        if shown or passage.is_worded:
            return [detail.told["text"] for detail in shown]
        counted = [d for d in changes if d.event[2][0].type.kind == "number" and d.told["holder"]]
        counted = [d for d in counted if d.event[2][2] not in passage.numbers]
        return self._values(counted, passage.seat)[:_MOST_OUTCOMES]

    def _unsaid(self, passage: _Passage, details: list[_Detail]) -> Iterator[_Detail]:
        """The changes to pieces that the passage's own words do not imply."""
        rolled = {g.piece for d in details if d.event[0] == "roll" for g in d.event[2][0]}
        for detail in details:
            kind, steps = detail.event[0], detail.event[2][0]
            if kind in _JOURNEYS:
                is_named = all(g.piece in passage.pieces for g, _ in steps)
                is_gathering = all(g.piece in rolled and self._speech.saw(g) for g, _ in steps)
                if not (is_named or is_gathering or all(to in passage.places for _, to in steps)):
                    yield detail
            elif kind == "reveal":
                yield from [] if all(g.piece in passage.pieces for g in steps) else [detail]
            elif detail.told["kind"] == "look":
                yield detail

    def _values(self, changes: Sequence[_Detail], mover: int | None = None) -> list[str]:
        """What the variables are left with: `Pot: 8`, and `Ann and Bob: wager 0`."""
        speech = self._speech
        facts: dict[str, dict[str, str]] = {}
        for change in changes:
            (variable, holder, _), whose = change.event[2], change.told["holder"]
            if change.told["site"]:
                place = holder.place if variable.holder == "piece" else holder
                whose = " on ".join(filter(None, [whose, speech.places([place])]))
            facts.setdefault(whose or "", {})[speech.title(variable.name)] = change.told["now"]
        lines = [f"{capital(name)}: {now}" for name, now in facts.pop("", {}).items()]
        alike: dict[str, list[str]] = {}
        for whose, values in facts.items():
            told = ", ".join(
                {"yes": name, "no": f"not {name}"}.get(now, f"{name} {now}")
                for name, now in values.items()
            )
            alike.setdefault(told, []).append(whose)
        own = [speech.player(mover)] if mover is not None and len(alike) == 1 else None
        return lines + [t if who == own else f"{listed(who)}: {t}" for t, who in alike.items()]
