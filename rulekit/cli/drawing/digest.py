"""Cuts a list of events down to what a person at the table would mention."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from rulekit.cli.drawing.lines import Json
from rulekit.model.layout import seat_name
from rulekit.model.wording import listed

REMARKS = ("say", "tell")
_HEADLINES = ("play", "lapsed", "eliminate", *REMARKS)
# The table itself shows who has yet to choose, and the sheet tells the end.
_UNTOLD = ("sealed", "end")
_CHANGE = re.compile(r"(.+ (?:in|at|on)) (\S+)")
_HIDDEN = re.compile(r"(a|\d+) hidden \w+$")


@dataclass
class Passage:
    """A move or a remark, and the events that came of it. The first may have no headline."""

    kind: str = ""
    headline: str = ""
    mover: str = ""
    events: list[Json] = field(default_factory=list)

    def take(self, event: Json) -> None:
        if event["kind"] == "roll" and self.events and _gathers(self.events[-1], event):
            self.events.pop()
        if event["kind"] == "move" and not self.events:
            self._name_the_hidden(event)
        if event["kind"] != "move" or not self._implies(event):
            self.events.append(event)

    def _name_the_hidden(self, move: Json) -> None:
        """A card played from a hand is hidden when it is chosen, and seen as it lands."""
        hidden = _HIDDEN.search(self.headline)
        labels = [piece["label"] for piece in move["pieces"]]
        own = self.kind == "play" and _owner(*move["from"]) == self.mover
        if own and hidden and hidden[1].replace("a", "1") == str(len(labels)) and all(labels):
            self.headline = self.headline[: hidden.start()] + " ".join(labels)

    def _implies(self, move: Json) -> bool:
        """Whether the headline and the table say it all."""
        named = all(_mentions(self.headline, piece["label"]) for piece in move["pieces"])
        same_hands = _owner(*move["from"]) == _owner(move["to"])
        if self.kind in REMARKS:
            tidying = same_hands and _owner(move["to"]) != ""
            return tidying or (named and _mentions(self.headline, _owner(move["to"])))
        arrives = len(move["pieces"]) == 1 and self.headline.endswith(f" {move['to']}")
        return self.kind == "play" and (arrives or (named and same_hands))

    def outcomes(self) -> list[str]:
        """A clause for each event, and one for the same change in several places."""
        clauses: list[tuple[str, list[str]]] = []
        for event in self.events:
            text = event["text"]
            if event["kind"] != "show" and not re.match(r"P\d", text):
                text = text[:1].lower() + text[1:]
            change = _CHANGE.fullmatch(text) if event["kind"] == "set" else None
            if change is None:
                clauses.append((text, []))
            elif clauses and clauses[-1][0] == change[1]:
                clauses[-1][1].append(change[2])
            else:
                clauses.append((change[1], [change[2]]))
        return [f"{start} {listed(places)}".strip() for start, places in clauses]


def _gathers(event: Json, roll: Json) -> bool:
    """Whether an event only picks up the dice for a roll."""
    rolled = {die["type"] for die in roll["pieces"]}
    return event["kind"] == "move" and all(piece["type"] in rolled for piece in event["pieces"])


def _owner(*places: str) -> str:
    """The player whose zones these all are, or nothing."""
    owners = {found[1] if (found := re.match(r"(P\d+)\.", place)) else "" for place in places}
    return owners.pop() if len(owners) == 1 else ""


def _mentions(text: str, word: str | None) -> bool:
    return bool(word and re.search(rf"(?<!\S){re.escape(word)}(?![^\s,.!:])", text))


def passages(events: Sequence[Json]) -> list[Passage]:
    found = [Passage()]
    for event in events:
        if event["kind"] in _HEADLINES:
            mover = seat_name(event["seat"]) if "seat" in event else ""
            found.append(Passage(event["kind"], event["text"], mover))
        elif event["kind"] == "turn":
            # What opens a turn, such as drawing a card, did not come of the move before.
            found.append(Passage("turn", f"{seat_name(event['seat'])}'s turn"))
        elif event["kind"] not in _UNTOLD:
            found[-1].take(event)
    return [passage for passage in found if passage.kind != "turn" or passage.events]


def without_setting_up(events: Sequence[Json]) -> list[Json]:
    """A game's first events, less the shuffling and dealing whose result the first table shows."""
    first = next((at for at, event in enumerate(events) if event["kind"] == "play"), len(events))
    kept = [event for event in events[:first] if event["kind"] in (*_HEADLINES, "show")]
    return [*kept, *events[first:]]
