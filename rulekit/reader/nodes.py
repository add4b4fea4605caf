"""Located data. A scalar stays text until the stage that knows its meaning types it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from rulekit.model.source import Span


@dataclass(frozen=True, eq=False)
class Scalar:
    """`quoted` text is never a number or a yes/no. `locate` maps an offset in `text` to a file."""

    text: str
    span: Span
    quoted: bool = False
    locate: Callable[[int, int], Span] | None = None

    def span_at(self, offset: int, length: int) -> Span:
        return self.locate(offset, length) if self.locate else self.span

    def part(self, start: int, end: int) -> "Scalar":
        def locate(offset: int, length: int) -> Span:
            return self.span_at(start + offset, length)

        return Scalar(self.text[start:end], locate(0, end - start), locate=locate)


@dataclass(frozen=True, eq=False)
class Sequence:
    items: tuple["Node", ...]
    span: Span


@dataclass(frozen=True, eq=False)
class Entry:
    key: Scalar
    value: "Node"


@dataclass(frozen=True, eq=False)
class Mapping:
    span: Span
    entries: dict[str, Entry] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self.entries.values())

    def get(self, key: str) -> "Node | None":
        entry = self.entries.get(key)
        return entry.value if entry else None

    def scalar(self, key: str) -> Scalar | None:
        value = self.get(key)
        return value if isinstance(value, Scalar) else None

    def mapping(self, key: str) -> "Mapping":
        value = self.get(key)
        return value if isinstance(value, Mapping) else Mapping(self.span)

    def items(self, key: str) -> tuple["Node", ...]:
        value = self.get(key)
        return value.items if isinstance(value, Sequence) else ()


@dataclass(frozen=True, eq=False)
class Null:
    """Nothing was written, or `null`."""

    span: Span


@dataclass(frozen=True, eq=False)
class Invalid:
    """Stands where a mistake was already reported, so that it causes no further ones."""

    span: Span


Node = Scalar | Sequence | Mapping | Null | Invalid
