"""Static types of the rule language.

To the engine a player, a piece and a place are each an `int`, a name is a `str`, a list is a tuple
and `none` is `None`. A list is never `None`: where there is no list, it is empty.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from rulekit.model.wording import plural, with_article

Value = Any
Kind = Literal[
    "number", "flag", "name", "text", "player", "piece", "place", "list", "none", "unknown"
]


@dataclass(frozen=True, slots=True)
class Type:
    """`members` are a name's values in order, or the zones and boards a place may belong to."""

    kind: Kind
    optional: bool = False
    of: "Type | None" = None
    members: tuple[str, ...] = ()
    noun: str = ""

    @property
    def element(self) -> "Type":
        return self.of or UNKNOWN

    @property
    def innermost(self) -> "Type":
        return self.of.innermost if self.of else self

    @property
    def depth(self) -> int:
        return 1 + self.of.depth if self.of else 0

    def or_none(self, optional: bool = True) -> "Type":
        if not optional or self.optional or self.kind in ("list", "flag"):
            return self
        return replace(self, optional=True)

    def certain(self) -> "Type":
        return replace(self, optional=False) if self.optional and self.kind != "none" else self

    def is_list_of(self, kind: Kind) -> bool:
        return self.kind == "list" and self.element.kind == kind

    def _word(self, many: bool) -> str:
        if self.kind == "list":
            known = self.element.kind not in ("unknown", "none")
            return ("lists" if many else "list") + (f" of {self.element._word(True)}" * known)
        word = {"flag": "yes/no value", "unknown": "value"}.get(self.kind, self.kind)
        # The noun is an author's name, which may be no noun at all.
        if self.kind == "name" and self.noun:
            return f"{'values' if many else 'value'} of {self.noun}"
        return plural(word) if many else word

    def __str__(self) -> str:
        return self.kind if self.kind in ("none", "text") else with_article(self._word(False))


NUMBER = Type("number")
FLAG = Type("flag")
TEXT = Type("text")
NAME = Type("name")
PLAYER = Type("player")
PIECE = Type("piece")
PLACE = Type("place")
NONE = Type("none", optional=True)
# Stands for whatever a reported mistake would have given, and fits everywhere.
UNKNOWN = Type("unknown")


def list_of(element: Type) -> Type:
    return Type("list", of=element)


def names(noun: str, values: tuple[str, ...]) -> Type:
    return Type("name", members=values, noun=noun)


PLAYERS = list_of(PLAYER)
PIECES = list_of(PIECE)
PLACES = list_of(PLACE)
EMPTY_LIST = list_of(Type("none"))


def join(first: Type, second: Type) -> Type | None:
    """The narrowest type that holds the values of both, if there is one."""
    if first == second:
        return first
    if "unknown" in (first.kind, second.kind):
        return UNKNOWN
    if first.kind == "none" or second.kind == "none":
        nothing, other = (first, second) if first.kind == "none" else (second, first)
        if nothing.optional and other.kind == "list":
            return None
        return other.or_none(nothing.optional)
    if first.kind != second.kind:
        return None
    if first.kind == "list":
        element = join(first.element, second.element)
        return element and list_of(element)
    members: tuple[str, ...] = ()
    if first.members and second.members:
        if first.kind == "name" and set(first.members).isdisjoint(second.members):
            return None
        wide, narrow = sorted((first.members, second.members), key=len, reverse=True)
        members = tuple(dict.fromkeys(wide + narrow))
    return replace(first, optional=first.optional or second.optional, members=members)
