"""Works out a piece's face, from nothing but what a view says of the piece."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import cached_property

from rulekit.language.box.faces import GAP, FaceEntry
from rulekit.model.layout import Layout, PieceType
from rulekit.presentation.faces import Face, Hint, written
from rulekit.presentation.palette import Art, Palette
from rulekit.presentation.things import (
    Json,
    facts_in,
    items_of,
    numbers_in,
    seat_named,
    side_of,
    spoken,
    telling,
    words_in,
    words_of,
)

_FIGURES = ("figure", "meeple")
_SHAPE = re.compile(r"(?=.*X)[X.]{1,30}(/[X.]{1,30}){0,29}")
_ENDS_IN_A_NUMBER = re.compile(r"(.*?)\s?(-?\d{1,15})")
_LONGEST_CODE = 4
_LONGEST_SPLIT = 60
_MOST_PIPS = 12
_MOST_SPOTS = 6


class PieceFaces:
    """Serves one type of piece. `hidden` names attributes and variables that are bookkeeping."""

    def __init__(
        self,
        kind: PieceType,
        layout: Layout,
        palette: Palette,
        look: Mapping[str, Mapping[str, str]],
        entry: FaceEntry | None,
        hidden: Collection[str],
        called: Callable[[str], str],
    ) -> None:
        self._kind, self._layout, self._palette, self._entry = kind, layout, palette, entry
        self._pips, self._turn = (look.get(key, {}).get(kind.name) for key in ("pips", "turn"))
        self._mentioned = entry.mentioned if entry else set()
        self._hidden, self._called = {*hidden, self._turn}, called

    @cached_property
    def _fronts(self) -> list[int]:
        return list(dict.fromkeys(self._layout.fronts[piece] for piece in self._kind.pieces))

    @cached_property
    def _values(self) -> dict[str, list[object]]:
        """All that each attribute can be."""
        found: dict[str, dict[str, object]] = defaultdict(dict)
        for front in self._fronts:
            for name, value in self._layout.pieces[front].printed.items():
                found[name][repr(value)] = value
        return {name: list(values.values()) for name, values in found.items()}

    @cached_property
    def _differing(self) -> dict[str, set[str]]:
        """By label, the attributes in which the pieces with that label differ."""
        first: dict[str, Json] = {}
        found: dict[str, set[str]] = defaultdict(set)
        for front in self._fronts:
            label, own = self._layout.labels[front], self._layout.pieces[front].printed
            other = first.setdefault(label, own)
            found[label] |= {name for name in own if own[name] != other[name]}
        return dict(found)

    def face(self, piece: Json) -> Face:
        values = piece["variables"] | piece["attributes"]
        shown = piece | {
            key: {name: value for name, value in piece[key].items() if name not in self._hidden}
            for key in ("attributes", "variables")
        }
        face = self._front(shown) if piece["seen"] else self._back(shown)
        said = self._mentioned if piece["seen"] else ()
        # Every piece has every variable, so one that is still 0 says nothing.
        marks = {name: value for name, value in shown["variables"].items() if value}
        hints = self._hints(piece.get("known", {}))
        sure = [str(hint.values[0]) for hint in hints if len(hint.values) == 1 and not hint.denied]
        turn = piece["variables"].get(self._turn)
        face = replace(
            face,
            colour=self._palette.colour([*words_of(shown), *sure, piece["type"]]),
            side=side_of(piece),
            marks=tuple(facts_in({k: v for k, v in marks.items() if k not in said}, self._called)),
            hints=hints,
            facts=tuple(facts_in(self._beyond(shown) | marks, self._called)),
            turn=turn if type(turn) is int else None,
        )
        if self._entry and piece["seen"]:
            own = {"label": piece["label"], "type": piece["type"]}
            face = written(face, self._entry, own | values)
        count = values.get(self._pips) if self._pips else None
        if face.form == "card" and type(count) is int and 0 < count <= _MOST_PIPS:
            # Things are counted as pictures only if the `look` gave them one.
            chosen = set(face.pictures) & set(self._palette.chosen.values())
            is_given = (
                face.symbol or chosen or (self._entry and self._entry.pictures and face.pictures)
            )
            face = replace(face, pips=count, repeats=piece["seen"] and bool(is_given))
        return face

    def _beyond(self, piece: Json) -> Json:
        """The attributes that say more than its label and its footprint do."""
        return {
            name: value
            for name, value in self._worth_saying(piece["attributes"]).items()
            if value != piece["label"] and not (name == "shape" and _SHAPE.fullmatch(str(value)))
        }

    def _worth_saying(self, attributes: Json) -> Json:
        """A card's text is said anyway, and the name of a picture's file says nothing."""
        templates = (self._entry.pictures or ()) if self._entry else ()
        files = {gap[1] for each in templates if (gap := GAP.fullmatch(each.text))}
        return {
            name: value
            for name, value in attributes.items()
            if name != "text" and (name not in files or "." not in str(value))
        }

    def _hints(self, known: Json) -> tuple[Hint, ...]:
        hints = []
        for name, left in known.items():
            gone = [v for v in self._values.get(name, ()) if v not in left and v is not None]
            denied = len(left) > 1 and 0 < len(gone) <= len(left)
            if name not in self._hidden:
                hints.append(Hint(name, tuple(gone if denied else left), denied))
        return tuple(hints)

    def _back(self, piece: Json) -> Face:
        art = self._palette.art(words_of(piece))
        shown = (k if v is True else v for k, v in telling(piece["attributes"]).items())
        title = " ".join(spoken(value) for value in shown if value != art.word)
        return _with(art, Face("die" if self._kind.sides else "card", is_back=True, title=title))

    def _front(self, piece: Json) -> Face:
        own, label, palette = words_of(piece), piece["label"], self._palette
        words = [*own, label, piece["type"]]
        art = palette.art(words)
        if self._kind.sides:
            return self._die(piece)
        if art.is_chessman:
            return _with(art, Face("man", title=spoken(label)))
        if piece["type"] in _FIGURES:
            return self._figure(piece, art, words)
        entry = self._entry
        if not piece["attributes"] and not (entry and (entry.title or entry.text)):
            # A plain piece takes a picture by its type only if the `look` asks for one.
            art = palette.art([*own, *filter(palette.is_listed, words)])
            return _with(art, Face("token", title=spoken(label)))
        if "text" in piece["attributes"] or (entry and entry.text):
            # The text needs the room, so a picture is drawn only where the `look` asks for one.
            return self._card(piece, palette.art(filter(palette.is_listed, words)), is_worded=True)
        return self._card(piece, art, is_worded=False)

    def _die(self, piece: Json) -> Face:
        value = piece["attributes"].get("value")
        spotted = all(type(side) is int and 0 < side <= _MOST_SPOTS for side in self._kind.sides)
        pips = value if spotted and value and not self._entry else 0
        art = self._palette.art(words_in({"value": value}))
        return _with(art, Face("die", corner="" if value is None else spoken(value), pips=pips))

    def _figure(self, piece: Json, art: Art, words: list[str]) -> Face:
        """Its second picture is an emblem, such as that of what it collects."""
        emblem = self._palette.art(w for w in words if w not in (art.word, piece["type"]))
        numbers = list(numbers_in(piece["attributes"]).values())
        pictures = [art.picture or "pawn" * (not art.symbol)]
        if art.picture and emblem.picture != art.picture and not numbers:
            pictures.append(emblem.picture)
        return Face(
            "figure",
            title=spoken(piece["label"]) * (piece["label"] != piece["type"]),
            corner=str(numbers[0]) if numbers else "",
            pictures=tuple(filter(None, pictures)),
            symbol=art.symbol,
        )

    def _card(self, piece: Json, art: Art, is_worded: bool) -> Face:
        attributes, label, entry = piece["attributes"], piece["label"], self._entry
        in_label = set(self._kind.label.attributes)
        corner, title, corner_of = "", spoken(label), ""
        if entry and (entry.title or entry.corner):
            title *= not (in_label and in_label <= self._mentioned)
        elif not is_worded:
            corner, title = _lettering(label, attributes, art)
        unsaid = {k: v for k, v in attributes.items() if k not in in_label | self._mentioned}
        if not corner and "cost" in numbers_in(unsaid) and not (entry and entry.corner):
            corner, corner_of = str(unsaid.pop("cost")), "cost"
        differing = self._differing.get(label, ())
        is_coded = not is_worded and not corner_of and (corner or re.search(r"\d", label))
        if is_coded and in_label == {"name"}:
            # A name such as `Card 1` says nothing of a cost.
            told = re.findall(r"\d+", label)
            unsaid = {k: v for k, v in unsaid.items() if k == "cost" or str(v) not in told}
        elif is_coded:
            # A label such as `QS` or `W5` tells its own numbers.
            unsaid = {name: value for name, value in unsaid.items() if name in differing}
        shapes = [v for v in attributes.values() if isinstance(v, str) and _SHAPE.fullmatch(v)]
        shape = next((v for v in shapes if v not in label or v == attributes.get("shape")), "")
        tags = [
            spoken(name if item is True else item)
            for name, value in telling(self._worth_saying(unsaid)).items()
            if isinstance(value, list) or (name in differing and value != shape)
            for item in items_of(value)
            if isinstance(value, list) or type(item) is not int
        ]
        text = attributes.get("text") if "text" not in self._mentioned else None
        face = Face(
            "card",
            title=title,
            corner=corner,
            corner_of=corner_of,
            text="" if text in (None, label) else str(text),
            squares=tuple(shape.split("/")) if shape else (),
            tags=tuple(tags),
            figures=tuple((self._called(k), v) for k, v in numbers_in(unsaid).items()),
        )
        return _with(art, face)


def _with(art: Art, face: Face) -> Face:
    return replace(face, symbol=art.symbol, pictures=(art.picture,) if art.picture else ())


def _lettering(label: str, attributes: Json, art: Art) -> tuple[str, str]:
    """What of a label stands in a card's corner, and what is its title."""
    is_word = (
        label[:1].isalpha() and len(label) > 2 and label[1:3].isalpha() and label[1:3].islower()
    )
    is_code = len(label) <= _LONGEST_CODE and not is_word
    if is_code and not art.picture:
        is_suited = art.symbol and len(label) > 1 and label[-1] == art.word[0].upper()
        return label[:-1] + art.symbol if is_suited else label, ""
    if is_code and not label.startswith(art.word):
        return label, spoken(art.word)
    found = len(label) <= _LONGEST_SPLIT and _ENDS_IN_A_NUMBER.fullmatch(label)
    if not found or seat_named(label[-2:]) is not None:
        return "", spoken(label)
    # In "fire-3" the dash may join two attributes, or be a minus.
    is_negative = int(found[2]) in attributes.values()
    return found[2] if is_negative else found[2].lstrip("-"), spoken(found[1].rstrip("-"))
