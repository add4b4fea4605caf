"""The one table of colours. Each is given as `#rrggbb`."""

import re
from contextlib import suppress
from functools import lru_cache

# A word that is one of these has its colour without being listed in a `look`.
COMMON = {
    "red": "#d2352f",
    "blue": "#2a6fd6",
    "green": "#2b9348",
    "yellow": "#eeb211",
    "gold": "#dba016",
    "orange": "#e2701d",
    "purple": "#8549c4",
    "pink": "#d9468b",
    "teal": "#12949b",
    "brown": "#8d5a32",
    "silver": "#8794a5",
    "grey": "#77808c",
    "gray": "#77808c",
    "black": "#2b2b33",
    "white": "#f6f3ec",
}
OF_SEATS = ("red", "blue", "yellow", "green", "purple", "orange", "teal", "pink")
# For the kinds of ground that a `look` leaves plain.
TINTS = ("#9fcf8a", "#f0c45c", "#8fc4e6", "#e59a7c", "#c0a5dd", "#b9bec6", "#7fd0bf", "#eba9c8")
INK = "#39404d"
_PALE = 170


@lru_cache(maxsize=1024)
def colour_named(name: str) -> str:
    """Takes the names of CSS and of terminals, and `#rgb`. Gives "" for anything else."""
    word = name.strip().lower()
    if word in COMMON or not re.fullmatch(r"#?[\w ]{1,30}", word):
        return COMMON.get(word, "")
    # Imported late, because most games need neither.
    from PIL import ImageColor
    from rich.color import Color, ColorParseError

    with suppress(ValueError):
        return "#" + bytes(ImageColor.getrgb(re.sub("[ _]", "", word))[:3]).hex()
    with suppress(ColorParseError):
        return Color.parse(word.replace(" ", "_")).get_truecolor().hex
    return ""


def brightness(colour: str) -> float:
    """From 0 to 255."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue


def is_pale(colour: str) -> bool:
    """Whether it takes dark writing."""
    return bool(colour) and brightness(colour) > _PALE
