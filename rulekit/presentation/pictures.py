"""The built-in pictures, and what is accepted as an author's own."""

import io
import re
import warnings
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rulekit.model import limits
from rulekit.presentation.colours import INK
from rulekit.presentation.svg import NAMESPACE, BadPicture, cleaned

SHEET = Path(__file__).with_name("pictures.svg")
SVG = "image/svg+xml"
_SUFFIXES = (".png", ".jpg", ".jpeg", ".svg")
_SIGNATURES = {b"\x89PNG\r\n\x1a\n": "PNG", b"\xff\xd8\xff": "JPEG"}
_SYMBOL = re.compile(r'<symbol id="of-([\w-]+)" (viewBox="[^"]+")>(.*?)</symbol>', re.DOTALL)
_STROKE = 'stroke="#2c2620" stroke-width="1.1" stroke-linejoin="round" stroke-linecap="round"'


class Picture(NamedTuple):
    """One that is `disarmed` had a script or a reference to the outside, which was left out."""

    media_type: str
    data: bytes
    disarmed: bool = False


@cache
def built_in() -> dict[str, tuple[str, str]]:
    """By name, each one's `viewBox` and shapes."""
    found = _SYMBOL.findall(SHEET.read_text(encoding="utf-8"))
    return {name: (box, shapes) for name, box, shapes in found}


def is_file(name: str) -> bool:
    return name.lower().endswith(_SUFFIXES)


def drawn(name: str, colour: str = "") -> Picture:
    box, shapes = built_in()[name]
    shapes = shapes.replace("currentColor", colour or INK)
    return Picture(SVG, f'<svg xmlns="{NAMESPACE}" {box} {_STROKE}>{shapes}</svg>'.encode())


def picture_in(data: bytes) -> Picture:
    """Goes by the bytes, whatever the file is called. Raises BadPicture."""
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if kind is None:
        return Picture(SVG, *cleaned(data))
    from PIL import Image  # Only now, because it is slow to load.

    too_large = BadPicture(f"has more than {limits.PICTURE_PIXELS:,} pixels")
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=[kind]) as image,
        ):
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise too_large
            image.verify()
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, IndexError):
        raise BadPicture(f"is a damaged {kind} file") from None
    return Picture(f"image/{kind.lower()}", data)
