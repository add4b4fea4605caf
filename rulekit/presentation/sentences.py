"""Sentences as parts: plain text, seats, pieces, places and values, each with its `text`.

The engine words its events through `Words`. `Speech` wraps each name in marks on its way in, and
cuts the finished text at those marks, so each sentence is written once and none is ever searched.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from rulekit.engine.knowledge.sight import Glimpse
from rulekit.engine.notation.phrases import Json, Words
from rulekit.model.layout import Layout, Place, seat_name
from rulekit.model.types import Type, Value
from rulekit.presentation.things import seat_named, spoken

Sentence = list[Json]
# Unicode keeps these characters for a program's own use. The text comes first, so that marked
# names sort as plain ones do.
_OPEN, _THEN, _CLOSE = "\ufdd0\ufdd1\ufdd2"
_MARKED = re.compile(f"{_OPEN}([^{_OPEN}-{_CLOSE}]*){_THEN}([0-9]{{1,9}}){_CLOSE}")
_UNMARKED = dict.fromkeys(map(ord, (_OPEN, _THEN, _CLOSE)))


def text_of(sentence: Sentence) -> str:
    return "".join(part["text"] for part in sentence)


def capital(text: str) -> str:
    """A marked name at the start stays as it is."""
    return text[:1].upper() + text[1:]


def clauses(texts: Iterable[str]) -> str:
    """Several marked texts as one sentence, or nothing for none."""
    joined = "; ".join(t[:1].lower() + t[1:] if at else t for at, t in enumerate(texts))
    return joined and f"{joined}."


class Speech(Words):
    """One viewer's words, with the players' `names` and the game's `titles`."""

    def __init__(
        self, layout: Layout, seat: int | None, names: Sequence[str], titles: Mapping[str, str]
    ) -> None:
        super().__init__(layout, seat)
        self._names, self._titles = names, titles
        self._plain = Words(layout, seat)
        self._meanings: list[Json] = []
        self._numbers: dict[str, int] = {}

    def parts(self, marked: str) -> Sentence:
        found: Sentence = []
        first, *rest = _MARKED.split(capital(marked))
        for at in range(-3, len(rest), 3):
            if at >= 0:
                meaning = self._meanings[int(rest[at + 1]) :][:1]
                found.append({"text": rest[at]} | (meaning[0] if meaning else {}))
            if between := self.quote(rest[at + 2] if at >= 0 else first):
                found.append({"text": between})
        # A site's name and a value are typed as they stand, but a phrase starts the sentence.
        if found and found[0].keys() & {"place", "value"} and " " in found[0]["text"]:
            found[0]["text"] = capital(found[0]["text"])
        return found

    def _marked(self, text: str, **meaning: Value) -> str:
        number = self._numbers.setdefault(repr(meaning), len(self._meanings))
        self._meanings += [meaning] * (number == len(self._meanings))
        return f"{_OPEN}{self.quote(text)}{_THEN}{number}{_CLOSE}"

    def quote(self, text: str) -> str:
        return text if text.isascii() else text.translate(_UNMARKED)

    def player(self, seat: int) -> str:
        name = self._names[seat] if seat < len(self._names) else ""
        return self._marked(name or seat_name(seat), seat=seat)

    def team(self, name: str) -> str:
        seat = seat_named(name)
        return f"team {self.title(name)}" if seat is None else self.player(seat)

    def has_title(self, name: str) -> bool:
        return name in self._titles

    def title(self, name: str) -> str:
        """One of several variables goes by its key: `goods[reed]` is `reed`."""
        family, _, key = name.removesuffix("]").partition("[")
        if key and not key.isdecimal():
            return self.title(key)
        return self.quote(f"{self._titles.get(family) or spoken(family)} {key}".strip())

    def name(self, glimpse: Glimpse) -> str:
        data = self.data(glimpse)
        data.pop("position", None)
        return self._marked(data["label"], piece=data)

    def place(self, place: Place, position: int | None = None) -> str:
        own = place.id.partition(".")[2] if place.owner is not None else place.id
        if own.startswith((f"{place.group}[", f"{place.group}.")) or own == place.group:
            own = f"{self.title(place.group)} {own[len(place.group) :].strip('[].')}".strip()
        text = own if position is None else f"{own} {position}"
        marked = self._marked(text, place=super().place(place, position))
        return marked if place.owner is None else f"{self.owners(place)} {marked}"

    def in_one_group(self, places: list[Place]) -> list[str]:
        """Sites of one player's board need that said only once: `Ann's mat a1, a2 and b1`."""
        phrases = super().in_one_group(places)
        if len(phrases) < 2 or not places[0].position or len({p.owner for p in places}) > 1:
            return phrases
        later = [p for p in places[1:] if p.id.count(".") == 2]
        short = [self._marked(p.id.rpartition(".")[2], place=p.id) for p in later]
        return phrases[:1] + (short or phrases[1:])

    def one_of(self, name: str, place: Place) -> str:
        return self._marked(f"{name} {spoken(place.key or place.index)}", place=place.id)

    def text(self, value: Value, kind: Type) -> str:
        if value is None or isinstance(value, Glimpse) or kind.kind == "list":
            return super().text(value, kind)
        if kind.kind == "player":
            return self.player(value)
        if kind.kind == "place":
            return self.places([value])
        if kind.kind == "name":
            return self._marked(self._titles.get(value) or spoken(value), value=value)
        return self.quote(super().text(value, kind))

    def json(self, value: Value, kind: Type) -> Value:
        return self._plain.json(value, kind)

    def data(self, glimpse: Glimpse) -> Json:
        return self._plain.data(glimpse)
