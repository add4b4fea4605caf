"""What a card says besides its label: its numbers, its text, its shape and its hints."""

import re
from collections.abc import Mapping, Sequence

from rulekit.cli.drawing.lines import Json, spoken

_SHAPE = re.compile(r"[X.]{1,9}(/[X.]{1,9}){0,8}")
_SHORTEST_NAME = 4
_LONGEST_CODE = 2


def numbers_of(piece: Json) -> dict[str, int]:
    """The numbers of a piece that goes by a name. A label such as `W5` or `QS` tells its own."""
    label = piece["label"] or ""
    if len(label) < _SHORTEST_NAME or any(map(str.isdecimal, label)):
        return {}
    return {name: value for name, value in piece["attributes"].items() if type(value) is int}


def shape_of(piece: Json) -> list[str]:
    """The rows of an attribute such as `XX/X.`, which `placements` reads as a shape."""
    for value in piece["attributes"].values():
        is_shape = isinstance(value, str) and _SHAPE.fullmatch(value) and "X" in value
        if is_shape and value not in (piece["label"] or ""):
            return str(value).split("/")
    return []


def text_of(piece: Json) -> str:
    text = piece["attributes"].get("text")
    return " ".join(text.split()) if isinstance(text, str) and text != piece["label"] else ""


def reading(piece: Json) -> str:
    """`cost 3. Draw a card.`"""
    numbers = ", ".join(f"{spoken(name)} {value}" for name, value in numbers_of(piece).items())
    return ". ".join(filter(None, [numbers, text_of(piece)]))


def hints_on(piece: Json, values: Mapping[str, Sequence[object]], named: bool) -> list[str]:
    """`red`, `not 1/5`. `values` are all that its type has. `named` makes `H` into `suit H`."""
    phrases = []
    for name, left in piece.get("known", {}).items():
        gone = [value for value in values.get(name, ()) if value not in left]
        denied = len(left) > 1 and 0 < len(gone) <= len(left)
        words = "/".join(map(spoken, gone if denied else left))
        if left in ([True], [False]):
            phrases.append("not " * (left == [False]) + spoken(name))
        else:
            noun = f"{spoken(name)} " * (named and len(words.split("/")[0]) <= _LONGEST_CODE)
            phrases.append(noun + "not " * denied + words)
    return phrases
