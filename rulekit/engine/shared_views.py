"""Lets views that are only read share their pieces, zones and boards.

From one view to the next, and from one seat to another, most of the table looks the same. A part is
found again only by what its viewer sees of it, so sharing tells nobody anything.
"""

from collections.abc import Callable, Hashable
from typing import Any
from weakref import WeakKeyDictionary

from rulekit.engine.board_views import bare_boards
from rulekit.engine.notation.phrases import Json
from rulekit.model.layout import Layout

_MOST_PARTS = 5_000
_MOST_BOARDS = 64


class Shared(dict[str, Any]):
    """It stands in many views, so it is never changed, and what follows from it can be kept."""

    __slots__ = ("_derived",)
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __init__(self, data: Json) -> None:
        super().__init__(data)
        self._derived: dict[Hashable, Json] = {}

    def derived(self, purpose: Hashable, make: Callable[[Json], Json]) -> Json:
        if (found := self._derived.get(purpose)) is None:
            found = self._derived[purpose] = Shared(make(dict(self)))
        return found


class Parts:
    """Makes each part anew."""

    def of(self, key: Hashable, make: Callable[..., Json], *arguments: Any) -> Json:
        """`key` stands for all that the part depends on. The parts within go by their `id`,
        which is theirs for as long as the whole is kept.
        """
        return make(*arguments)


class _SharedParts(Parts):
    def __init__(self, most: int) -> None:
        self._kept: dict[Hashable, Shared] = {}
        self._most = most

    def of(self, key: Hashable, make: Callable[..., Json], *arguments: Any) -> Json:
        if (found := self._kept.get(key)) is None:
            if len(self._kept) >= self._most:
                self._kept.clear()
            found = self._kept[key] = Shared(make(*arguments))
        return found


class Sharing:
    def __init__(self, layout: Layout, is_on: bool) -> None:
        self.parts = _SharedParts(_MOST_PARTS) if is_on else Parts()
        self.boards = _SharedParts(_MOST_BOARDS) if is_on else Parts()
        self.bare = bare_boards(layout)


_SHARINGS: WeakKeyDictionary[Layout, Sharing] = WeakKeyDictionary()


def sharing_for(layout: Layout, is_only_read: bool) -> Sharing:
    if not is_only_read:
        return Sharing(layout, is_on=False)
    return _SHARINGS.get(layout) or _SHARINGS.setdefault(layout, Sharing(layout, is_on=True))
