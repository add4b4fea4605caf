"""Cuts a list of events down to what a person at the table would mention."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rulekit.cli.drawing.lines import Json, is_code, spoken
from rulekit.cli.drawing.look import Look
from rulekit.model.layout import seat_name
from rulekit.model.wording import listed

REMARKS = ("say", "tell")
_HEADLINES = ("play", "lapsed", "eliminate", *REMARKS)
# The table itself shows who has yet to choose, and the sheet tells the end.
_UNTOLD = ("sealed", "end")
_HIDDEN = re.compile(r"(a|\d+) hidden \w+( \([^()]*\))?")
# These begin with a name or a label, which keeps its capital.
_NAMING = ("show", "hint", "look")
_LEARNT = ("show", "hint", "value")
# One of several variables goes by its key: `goods[reed]` is `reed`.
_KEY = re.compile(r".*\[(\D.*)\]")
_CLEARED = ("none", "nothing", "no")


@dataclass
class Passage:
    """A move or a remark, and the events that came of it. The first may have no headline.

    A move is `laying` if its rule moves or turns up the pieces that it names.
    """

    kind: str = ""
    headline: str = ""
    mover: str = ""
    laying: bool = False
    hidden_zones: Collection[str] = ()
    events: list[Json] = field(default_factory=list)
    has_moved: bool = False

    def take(self, event: Json) -> None:
        if event["kind"] == "roll" and self.events and _gathers(self.events[-1], event):
            self.events.pop()
        if event["kind"] in ("move", "reveal") and self.laying:
            self._name_the_hidden(event)
        is_implied = event["kind"] == "move" and self._implies(event)
        if event["kind"] == "deal" and self.kind == "play":
            is_implied = all(_mentions(self.headline, place) for place in event["places"])
        if not is_implied:
            self.events.append(event)
        self.has_moved |= event["kind"] == "move"

    def _name_the_hidden(self, event: Json) -> None:
        """A card played from a hand is hidden when it is chosen, and seen as it lands."""
        pieces = event["pieces"]
        if _owner(*event.get("from") or [piece["place"] for piece in pieces]) != self.mover:
            return
        self.laying = False
        hidden, labels = _HIDDEN.search(self.headline), [piece["label"] for piece in pieces]
        if hidden and hidden[1].replace("a", "1") == str(len(labels)) and all(labels):
            before, after = self.headline[: hidden.start()], self.headline[hidden.end() :]
            self.headline = before + " ".join(labels) + after

    def _implies(self, move: Json) -> bool:
        """Whether the headline and the table say it all."""
        named = all(_mentions(self.headline, piece["label"]) for piece in move["pieces"])
        source, target = _owner(*move["from"]), _owner(move["to"])
        if self.kind in REMARKS:
            zones = (re.split(r"[.\[]", place) for place in move["from"])
            turns_up = any(p["seen"] for p in move["pieces"]) and any(
                name in self.hidden_zones for names in zones for name in names
            )
            return (source == target != "" and not turns_up) or (
                named and _mentions(self.headline, target)
            )
        arrives = len(move["pieces"]) == 1 and _mentions(self.headline, move["to"])
        is_own = source == target and source in (self.mover, "") and not self.has_moved
        return self.kind == "play" and (arrives or (named and is_own))

    def heading(self) -> str:
        """A move as its player would type it, with no seat before their own places."""
        return (
            self.headline.replace(f" {self.mover}.", " ") if self.kind == "play" else self.headline
        )

    def outcomes(self) -> list[str]:
        """A clause for each event, and then the values that the variables are left with."""
        clauses = []
        for event in self.events:
            text = event["text"]
            if event["kind"] not in _NAMING and not re.match(r"P\d", text):
                text = text[:1].lower() + text[1:]
            clauses += [text] * (event["kind"] != "set")
        return clauses + _values([event for event in self.events if event["kind"] == "set"])


def _values(changes: Sequence[Json]) -> list[str]:
    """As the table shows them: `pot 8; P1, P2: wager 0`. What was cleared goes without saying."""
    facts: dict[tuple[str | None, str | None], dict[str, str]] = {}
    for change in changes:
        facts.setdefault((change["holder"], change["site"]), {})[change["variable"]] = change["now"]
    holders: dict[str, list[tuple[str | None, str | None]]] = {}
    for holder, values in facts.items():
        told = ", ".join(
            spoken(_KEY.sub(r"\1", name)) + f" {now}" * (now != "yes")
            for name, now in values.items()
            if now not in _CLEARED and not is_code(now)
        )
        if told:
            holders.setdefault(told, []).append(holder)
    clauses = []
    for told, alike in holders.items():
        sites: dict[str | None, list[str]] = {}
        for whose, site in alike:
            sites.setdefault(whose, []).extend([site] if site else [])
        names = [" on ".join(filter(None, [whose, listed(at)])) for whose, at in sites.items()]
        clauses.append(f"{listed(filter(None, names))}: {told}" if any(names) else f"now {told}")
    return clauses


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


def passages(events: Sequence[Json], look: Look) -> list[Passage]:
    found = [Passage()]
    secretive: list[str] = []
    for event in events:
        is_secret = event["kind"] == "play" and event["action"] is None
        secretive = [*secretive, seat_name(event["seat"])] if is_secret else []
        if secretive[1:]:
            found[-1].headline = f"{listed(secretive)}: a secret move each"
        elif event["kind"] in _HEADLINES:
            mover = seat_name(event["seat"]) if "seat" in event else ""
            laying = event.get("action") in look.laying_actions
            found.append(Passage(event["kind"], event["text"], mover, laying, look.hidden_zones))
        elif event["kind"] == "turn":
            # What opens a turn, such as drawing a card, did not come of the move before.
            found.append(Passage("turn", f"{seat_name(event['seat'])}'s turn"))
        elif event["kind"] not in _UNTOLD:
            found[-1].take(event)
    return [passage for passage in found if passage.kind != "turn" or _is_news(passage)]


def _is_news(turn: Passage) -> bool:
    """A turn that only moves the game's own counters on is told by the table."""
    counting = (e["kind"] == "set" and not (e["holder"] or e["site"]) for e in turn.events)
    return bool(turn.outcomes()) and not all(counting)


def without_setting_up(events: Sequence[Json]) -> list[Json]:
    """A game's first events, less the shuffling and dealing whose result the first table shows."""
    first = next((at for at, event in enumerate(events) if event["kind"] == "play"), len(events))
    kept = [event for event in events[:first] if event["kind"] in (*_HEADLINES, *_LEARNT)]
    return [*kept, *events[first:]]
