"""Tables that only some games want, and that are kept with the box for which they were made."""

from collections.abc import Callable
from typing import Generic, TypeVar

from rulekit.native.dialect import Fixed
from rulekit.runtime.box import Box

Tables = TypeVar("Tables", bound=Fixed)


class Derived(Fixed, Generic[Tables]):
    """`derived[box]` makes them at first use. To the translator it is a fixed value."""

    def __init__(self, name: str, make: Callable[[Box], Tables]) -> None:
        self._name, self._make = f"derived {name}", make

    def __getitem__(self, box: Box) -> Tables:
        kept: Tables | None = getattr(box, self._name, None)
        if kept is None:
            setattr(box, self._name, kept := self._make(box))
        return kept
