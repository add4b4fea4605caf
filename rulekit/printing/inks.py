"""A face's colour, made fit for white paper."""

from rulekit.presentation.colours import brightness, is_pale
from rulekit.printing.marks import INK, WHITE

PLAIN = "#4a5568"
_BRIGHTEST_ON_WHITE = 140


def tint(colour: str, strength: float) -> str:
    return "#" + bytes(round(255 - (255 - part) * strength) for part in _parts(colour)).hex()


def deep(colour: str) -> str:
    """Dark enough for lines and letters on white."""
    share = min(1, _BRIGHTEST_ON_WHITE / max(1, brightness(colour)))
    return "#" + bytes(round(part * share) for part in _parts(colour)).hex()


def writing_on(colour: str) -> str:
    return INK if not colour or is_pale(colour) else WHITE


def _parts(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])
