"""A face: what a piece or a site shows, on any screen and on paper."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Literal, NamedTuple

from rulekit.language.box.faces import GAP, FaceEntry
from rulekit.model import limits
from rulekit.presentation.things import Json, items_of, spoken
from rulekit.reader import Scalar


class Hint(NamedTuple):
    """The values that are left for an attribute, or those ruled out if it is `denied`."""

    name: str
    values: tuple[object, ...]
    denied: bool


@dataclass(frozen=True)
class Face:
    """A `man` is drawn as its symbol, which is a chess sign.

    `pictures` are built-in names or files, and `symbol` stands in where there is none or none can
    be drawn. `pips` is a number to count: that many pictures if the face `repeats`, or else dots.
    `squares` are the rows of a footprint. `figures` are the numbers that stand nowhere else,
    `marks` a piece's variables, and `facts` all that there is to say of it. `short` is for where
    there is no room for the title.
    """

    form: Literal["card", "die", "figure", "man", "token", "site"]
    is_back: bool = False
    authored: bool = False
    title: str = ""
    corner: str = ""
    corner_of: str = ""
    text: str = ""
    pictures: tuple[str, ...] = ()
    symbol: str = ""
    pips: int = 0
    repeats: bool = False
    colour: str = ""
    # Its colour was picked only to tell it from other ground.
    is_tinted: bool = False
    side: int | None = None
    squares: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    figures: tuple[tuple[str, int], ...] = ()
    marks: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    facts: tuple[str, ...] = ()
    short: str = ""
    # How many steps it is turned, in a game whose pieces turn.
    turn: int | None = None

    @cached_property
    def json(self) -> Json:
        """Without what is empty."""
        given = (field for field in fields(self) if getattr(self, field.name) != field.default)
        return {field.name: _listed(getattr(self, field.name)) for field in given}


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple | list) else value


def filled(template: Scalar, values: Json, as_words: bool = True) -> str:
    """A gap for something that is none, no or unknown to the viewer stays empty."""

    def word(name: str) -> str:
        value = values.get(name)
        items = [name] if value is True else items_of(value)
        shown = (item for item in items if item is not None and item is not False)
        words = (spoken(item) if as_words and not _is_prose(item) else str(item) for item in shown)
        return ", ".join(words)[: limits.FACE_LETTERS]

    return GAP.sub(lambda gap: word(gap[1]), template.text).strip()[: limits.FACE_LETTERS]


def _is_prose(value: object) -> bool:
    return isinstance(value, str) and not value.isidentifier()


def picture_names(entry: FaceEntry, values: Json) -> list[tuple[Scalar, str]]:
    """A picture with an empty gap in its name is left out, so a blank cell means no picture."""
    return [
        (template, name)
        for template in entry.pictures or ()
        if all(values.get(gap) not in (None, "", []) for gap in GAP.findall(template.text))
        and (name := filled(template, values, as_words=False))
    ]


def written(face: Face, entry: FaceEntry, values: Json) -> Face:
    """The face with all that an entry of `look.faces` says."""
    mentioned = {spoken(name) for name in entry.mentioned}
    figures = tuple(figure for figure in face.figures if figure[0] not in mentioned)
    face = replace(face, authored=True, figures=figures)
    if entry.title:
        face = replace(face, title=filled(entry.title, values))
    if entry.corner:
        alone = GAP.fullmatch(entry.corner.text)
        named = spoken(alone[1]) if alone else ""
        face = replace(face, corner=filled(entry.corner, values), corner_of=named)
    if entry.text:
        face = replace(face, text=filled(entry.text, values))
    if entry.pictures is not None:
        names = tuple(name for _, name in picture_names(entry, values))
        face = replace(face, pictures=names, squares=face.squares * (not names))
    return face
