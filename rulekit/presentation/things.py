"""What can be read off a piece or a site as a view gives it."""

import re
from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]
SITE_KINDS = ("cells", "edges", "corners")
_SEAT = re.compile(r"P([1-9]\d?)")
_CODE = re.compile(r"-?\d{12}")
# These say where a site is, and not what.
_WHEREABOUTS = ("column", "row", "name", "x", "y", "from", "to")


def spoken(value: object) -> str:
    """A name or a value, as one would say it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list | tuple):
        return " ".join(map(spoken, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{spoken(k)} {spoken(v)}" for k, v in value.items() if v) or "none"
    return "none" if value is None else str(value).replace("_", " ")


def is_code(value: object) -> bool:
    """Whether a value, or its words, begins with a number such as `fingerprint` gives."""
    return bool(_CODE.match(spoken(value)))


def seat_named(value: object) -> int | None:
    found = _SEAT.fullmatch(value) if isinstance(value, str) else None
    return int(found[1]) - 1 if found else None


def side_of(piece: Json) -> int | None:
    """The seat that a piece plays for. A piece that changes sides keeps it in a variable."""
    seats = (seat_named(value) for value in piece["variables"].values())
    owner: int | None = piece["owner"]
    return next((seat for seat in seats if seat is not None), owner)


def telling(values: Json) -> Json:
    """The entries that say something."""
    return {
        name: value
        for name, value in values.items()
        if value is not None and value is not False and value not in ("", [])
    }


def printed_on(site: Json) -> Json:
    """The attributes that a map's legend or a sheet gave it."""
    return telling({k: v for k, v in site["attributes"].items() if k not in _WHEREABOUTS})


def items_of(value: object) -> Iterator[object]:
    if isinstance(value, list):
        for item in value:
            yield from items_of(item)
    else:
        yield value


def words_in(values: Json) -> list[str]:
    """What a `look` may call a thing with these values, the most telling word first."""
    flags = [name for name, value in values.items() if value is True]
    items = (item for name, value in values.items() if name != "text" for item in items_of(value))
    return flags + [i for i in items if isinstance(i, str) and i and seat_named(i) is None]


def words_of(thing: Json) -> list[str]:
    return words_in(thing["variables"] | thing["attributes"])


def numbers_in(values: Json) -> dict[str, int]:
    return {k: v for k, v in values.items() if type(v) is int and not is_code(v)}


def facts_in(values: Json, called: Callable[[str], str] = spoken) -> list[str]:
    """`tapped`, `damage 2`"""
    return [
        called(name) if value is True else f"{called(name)} {spoken(value)}"
        for name, value in telling(values).items()
        if not is_code(value)
    ]


def sites_of(board: Json) -> list[Json]:
    return [*board["cells"], *board["edges"], *board["corners"]]
