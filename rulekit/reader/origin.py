"""Where a game's texts come from: the disk, or a bundle in a record."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from rulekit.model.source import Source
from rulekit.reader.nodes import Scalar
from rulekit.reader.sheets.sheet import Sheet


@dataclass(frozen=True, eq=False)
class Layer:
    """One game file. `tables` fills as they are read, under the names that the file gives them."""

    source: Source
    path: Path | None = None
    tables: dict[str, Sheet] = field(default_factory=dict)


@dataclass(frozen=True)
class Desk:
    """The working folder, and an editor's texts by real path, which stand in for those files."""

    folder: Path = Path()
    unsaved: Mapping[Path, str] = field(default_factory=dict)


class Origin(Protocol):
    """Each method raises `Refusal` if it cannot give what is asked for."""

    def top(self) -> Layer: ...

    def base(self, layer: Layer, name: Scalar) -> Layer: ...

    def table(self, layer: Layer, name: Scalar) -> Sheet: ...
