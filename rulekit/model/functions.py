"""How a function or an effect is declared, by the library and by plugins alike."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from rulekit.model import types
from rulekit.model.layout import Layout
from rulekit.model.types import Type, Value

ANY = Type("unknown", noun="value")
_SIMPLE = {
    "number": types.NUMBER,
    "yes/no": types.FLAG,
    "flag": types.FLAG,
    "name": types.NAME,
    "text": types.TEXT,
    "player": types.PLAYER,
    "piece": types.PIECE,
    "place": types.PLACE,
    "value": ANY,
}


def parse_type(text: str) -> Type:
    """Reads `number`, `piece or none`, `list of places` and the like. Raises ValueError."""
    text = text.strip()
    for opening in ("list of ", "lists of "):
        if text.startswith(opening):
            return types.list_of(parse_type(text.removeprefix(opening)))
    if text.endswith(" or none"):
        return parse_type(text.removesuffix(" or none")).or_none()
    found = _SIMPLE.get(text) or _SIMPLE.get(text.removesuffix("s"))
    if found is None:
        raise ValueError(
            f'"{text}" is not a type. Use number, yes/no, name, text, player, piece or place, '
            'with "list of" before it or "or none" after it'
        )
    return found


@dataclass(frozen=True, eq=False)
class Signature:
    """A function as the checker and the compiler see it.

    `ANY` in the result stands for the type that it matched among the parameters.
    `reads` says what `call` gets before its arguments. A `keyed` function may be written
    `f(L by E)`. An effect has no `returns`. A plugin's `call` gets the table and the engine's
    values, and the library's is written in the dialect.
    """

    name: str
    parameters: tuple[tuple[str, Type], ...]
    returns: Type | None
    help: str
    call: Callable[..., Value]
    reads: Literal["nothing", "box", "players", "table"] = "nothing"
    keyed: Literal["", "gives keys", "gives elements"] = ""
    key: Type = ANY
    # What the compiler may rely on: the result's greatest length, that it has no repeats,
    # and that the call takes no longer for a longer list.
    longest: int | Callable[[Layout], int] | None = None
    distinct: bool = False
    instant: bool = False
    # Each list of cells that it gives lies along one line of a board.
    straight: bool = False
    # What a call means instead, if its first argument is a list.
    of_list: "Signature | None" = None
    plugin: str = field(default="", kw_only=True)

    @property
    def usage(self) -> str:
        by = " by key" if self.keyed else ""
        return f"{self.name}({', '.join(name for name, _ in self.parameters)}{by})"


class Fault(Exception):
    """A rule went wrong while running. Whoever ran it adds the rule's position."""

    def __init__(self, code: str, message: str, help: str = "") -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.help = help
