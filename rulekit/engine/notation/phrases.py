"""Puts values into one viewer's words and data, leaving out the fronts that it did not see."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from rulekit.engine.knowledge.sight import Glimpse, viewer_bit
from rulekit.model.layout import Layout, Piece, Place, seat_name
from rulekit.model.types import Type, Value
from rulekit.model.wording import is_plural, listed, plural, some

Json = dict[str, Any]
# Stands between the arguments of a move with several sets, which could else be split in two ways.
SET_DIVIDER = "/"

# Beyond these, a sentence counts pieces or places. The event's data still lists them all.
_MOST_NAMED = 13
_MOST_DETAILED = 4


def plain_word(layout: Layout, value: Value, kind: Type) -> str:
    """The word for anything but a piece or a list."""
    if value is None:
        return "none"
    if kind.kind == "player":
        return seat_name(value)
    if kind.kind == "place":
        return layout.places[value].id
    if kind.kind == "flag":
        return "yes" if value else "no"
    return str(value)


def team_words(name: str) -> str:
    """A seat that is in no team stands for one."""
    return name if re.fullmatch(r"P\d+", name) else f"team {name.replace('_', ' ')}"


def who_won(
    winners: Sequence[int],
    draw: bool,
    teams: Mapping[str, Iterable[int]],
    name_of: Callable[[int], str] = seat_name,
) -> str:
    if not winners:
        return "It is a draw" if draw else "Nobody wins"
    names = listed(map(name_of, winners))
    for team, seats in teams.items():
        if set(seats) == set(winners):
            return f"The win goes to {team_words(team)}: {names}"
    return f"{names} {'wins' if len(winners) == 1 else 'share the win'}"


def with_families(values: Json) -> Json:
    """Variables named like `gems[red]` become one mapping."""
    found: Json = {}
    for name, value in values.items():
        family, bracket, key = name.partition("[")
        if bracket:
            found.setdefault(family, {})[key[:-1]] = value
        else:
            found[name] = value
    return found


_side_label = lru_cache(maxsize=1024, typed=True)(Piece.label)


class Words:
    """The methods take frozen values, in which each piece is a glimpse.

    Each name passes through `player`, `team`, `title`, `place`, `name` or `quote` on its way into a
    text, so that a screen can tell what it stands for.
    """

    def __init__(self, layout: Layout, seat: int | None) -> None:
        self.layout = layout
        self.seat = seat
        self._bit = viewer_bit(layout, seat)
        self._marks = [mark for mark in layout.piece_variables if mark.seen_by == "everyone"]

    def player(self, seat: int) -> str:
        return seat_name(seat)

    def team(self, name: str) -> str:
        return team_words(name)

    def title(self, name: str) -> str:
        """Of a zone, a variable or a type of piece."""
        return name.replace("_", " ")

    def place(self, place: Place, position: int | None = None) -> str:
        """A place, or a position in it, as it is typed."""
        return place.id if position is None else f"{place.id}[{position}]"

    def name(self, glimpse: Glimpse) -> str:
        """Of a piece that the viewer saw."""
        return self._label(glimpse)

    def quote(self, text: str) -> str:
        """An author's own words."""
        return text

    def is_among(self, viewers: int) -> bool:
        return bool(viewers & self._bit)

    def saw(self, glimpse: Glimpse) -> bool:
        return bool(glimpse.viewers & self._bit)

    def _label(self, glimpse: Glimpse) -> str:
        piece = self.layout.pieces[glimpse.piece]
        if not piece.type.sides:
            return self.layout.labels[glimpse.piece]
        return _side_label(piece, glimpse.value)

    def _back(self, glimpse: Glimpse) -> str:
        piece = self.layout.pieces[glimpse.piece]
        shown = piece.back_text if piece.type.back else ""
        return f" ({self.quote(shown)})" if shown else ""

    def _noun(self, glimpse: Glimpse) -> str:
        return self.layout.pieces[glimpse.piece].type.name.replace("_", " ")

    def noun(self, glimpses: Sequence[Glimpse]) -> str:
        nouns = set(map(self._noun, glimpses))
        return nouns.pop() if len(nouns) == 1 else "piece"

    def piece(self, glimpse: Glimpse) -> str:
        if self.saw(glimpse):
            return self.name(glimpse)
        if glimpse.slot is not None:
            return self.place(self.layout.places[glimpse.place], glimpse.slot)
        return some(1, f"hidden {self._noun(glimpse)}") + self._back(glimpse)

    def definite(self, glimpse: Glimpse) -> str:
        """`the knight`, `the hidden card`."""
        noun = self._noun(glimpse)
        if not self.saw(glimpse):
            return f"the hidden {noun}"
        return f"the {noun + ' ' if self._label(glimpse).isdigit() else ''}{self.name(glimpse)}"

    def in_order(self, glimpses: Iterable[Glimpse]) -> list[Glimpse]:
        """Unseen pieces come last, sorted by what shows, since their order could be a secret."""
        every = list(glimpses)
        unseen = [glimpse for glimpse in every if not self.saw(glimpse)]
        if len(unseen) > 1:
            unseen.sort(key=self._outward)
        return [glimpse for glimpse in every if self.saw(glimpse)] + unseen

    def _outward(self, glimpse: Glimpse) -> Value:
        marks = repr(self.data(glimpse)) if glimpse.marks else ""
        return glimpse.place, glimpse.slot or 0, self.layout.backs[glimpse.piece], marks

    def pieces(self, glimpses: Iterable[Glimpse], nouns: bool = True) -> str:
        """A phrase that counts the pieces which cannot be told apart.

        With `nouns`, pieces that go by a bare number are called what they are.
        """
        kinds: dict[tuple[str, bool], list[Glimpse]] = {}
        for glimpse in self.in_order(glimpses):
            kinds.setdefault((self._noun(glimpse), self.saw(glimpse)), []).append(glimpse)
        phrases = []
        nouns = nouns or len(kinds) > 1
        for (noun, seen), members in kinds.items():
            phrases += self._seen(noun, members, nouns) if seen else self._unseen(noun, members)
        return listed(phrases)

    def _seen(self, noun: str, glimpses: list[Glimpse], nouns: bool) -> list[str]:
        labels = [self._label(glimpse) for glimpse in glimpses]
        kind = self.layout.pieces[glimpses[0].piece].type
        copies = Counter(labels)
        is_counted = nouns and not kind.sides and not any(label[-1:].isdigit() for label in copies)
        if set(labels) == {kind.name} or len(copies if is_counted else labels) > _MOST_NAMED:
            return [some(len(labels), noun)]
        names = list(map(self.name, glimpses))
        if nouns and kind.sides and kind.label.is_value_alone:
            return [f"{some(len(labels), noun)} showing {listed(names)}"]
        if nouns and all(label.lstrip("-").isdigit() for label in labels):
            called = plural(noun) if labels[1:] and not is_plural(noun) else noun
            return [f"{called} {names[0]}", *names[1:]]
        if is_counted:
            named = dict(zip(labels, names, strict=True))
            return [named[label] + f" ×{count}" * (count > 1) for label, count in copies.items()]
        return names

    def _unseen(self, noun: str, glimpses: list[Glimpse]) -> list[str]:
        if len(glimpses) <= _MOST_DETAILED and all(g.slot is not None for g in glimpses):
            return [self.piece(glimpse) for glimpse in glimpses]
        backs = Counter(map(self._back, glimpses))
        if len(backs) > _MOST_DETAILED:
            backs = Counter({"": len(glimpses)})
        return [some(count, f"hidden {noun}") + back for back, count in backs.items()]

    def places(self, numbers: Iterable[int]) -> str:
        """`P1's hand`, `P2's and P3's hand`, `30 cells of cave`."""
        groups: dict[str, list[Place]] = {}
        for number in sorted(set(numbers)):
            place = self.layout.places[number]
            groups.setdefault(place.group, []).append(place)
        return listed(phrase for group in groups.values() for phrase in self.in_one_group(group))

    def in_one_group(self, places: list[Place]) -> list[str]:
        name = self.title(places[0].group)
        if places[0].position:
            many = len(places) > _MOST_DETAILED
            return [f"{len(places)} cells of {name}"] if many else list(map(self.place, places))
        owners = [self.owners(place) for place in places if place.owner is not None]
        if places[0].index is None and places[0].key is None:
            if len(owners) == self.layout.players > 1:
                return [f"everyone's {name}"]
            return [f"{listed(owners)} {name}".strip()]
        if len(places) > _MOST_DETAILED:
            return [f"{len(places)} places of {name}"]
        pairs = zip(places, owners or [""] * len(places), strict=True)
        return [f"{owner} {self.one_of(name, place)}".strip() for place, owner in pairs]

    def one_of(self, name: str, place: Place) -> str:
        return f"{name}[{place.key or place.index}]"

    def owners(self, place: Place) -> str:
        return f"{self.team(place.team) if place.team else self.player(place.owner or 0)}'s"

    def text(self, value: Value, kind: Type) -> str:
        if isinstance(value, Glimpse):
            return self.piece(value)
        if kind.is_list_of("piece"):
            return self.pieces([item for item in value if item is not None], False) or "nothing"
        if kind.kind == "list":
            return listed(self.text(item, kind.element) for item in value) or "nothing"
        return plain_word(self.layout, value, kind)

    def sentence(self, parts: Iterable[tuple[Value, Type]]) -> str:
        return "".join(self.text(value, kind) for value, kind in parts)

    def json(self, value: Value, kind: Type) -> Value:
        if kind.kind == "list":
            return [self.json(item, kind.element) for item in value]
        if value is None or kind.kind not in ("player", "piece", "place"):
            return value
        if isinstance(value, Glimpse) and not self.saw(value) and value.slot is None:
            return f"{self.piece(value)} in {self.places([value.place])}"
        return self.text(value, kind)

    def data(self, glimpse: Glimpse) -> Json:
        piece, seen = self.layout.pieces[glimpse.piece], self.saw(glimpse)
        attributes = piece.printed if seen or piece.type.back else {}
        if not seen:
            attributes = {name: attributes.get(name) for name in piece.type.back}
        if seen and piece.type.sides:
            attributes["value"] = glimpse.value
        data: Json = {
            "type": piece.type.name,
            "owner": glimpse.owner,
            "seen": seen,
            "label": self._label(glimpse) if seen else None,
            "attributes": attributes,
            "variables": {},
        }
        if glimpse.marks:
            marks = zip(self._marks, glimpse.marks, strict=True)
            data["variables"] = with_families({m.name: self.json(v, m.type) for m, v in marks})
        if glimpse.slot is not None:
            data["position"] = glimpse.slot
        return data
