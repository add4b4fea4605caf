"""A game's texts as JSON-ready data, so that a record can be replayed without the files."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, get_args

from rulekit.model import limits
from rulekit.model.source import Source, Span
from rulekit.model.wording import printable
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.encodings import tidy
from rulekit.reader.nodes import Scalar
from rulekit.reader.origin import Layer
from rulekit.reader.sheets.sheet import Quirk, Sheet

_LONGEST_NAME = 500


def pack(layers: Iterable[Layer]) -> dict[str, Any]:
    return {
        "files": [
            _packed(layer.source)
            | {"tables": {name: _packed(table) for name, table in layer.tables.items()}}
            for layer in layers
        ]
    }


def _packed(source: Source) -> dict[str, Any]:
    """A record is passed around, so it should not tell where its author keeps things."""
    path = PurePath(source.name)
    parts = path.parts[1:][-2:] if path.is_absolute() else path.parts
    packed: dict[str, Any] = {"name": printable("/".join(parts))[-_LONGEST_NAME:]}
    packed["text"] = source.text
    if isinstance(source, Sheet) and source.quirks:
        packed["quirks"] = [[*cell, quirk] for cell, quirk in source.quirks.items()]
    return packed


class Bundle:
    """Hands out the files in the order they were packed, and never looks at a path."""

    def __init__(self, data: object, where: Span, reading: Reading) -> None:
        self._where = where
        self._reading = reading
        files = data.get("files") if isinstance(data, dict) else None
        self._files: list[object] = list(files) if isinstance(files, list) else []
        self._tables: dict[Layer, object] = {}

    def top(self) -> Layer:
        self._reading.spend("files", 1, self._where)
        return self._next("the game's file")

    def base(self, layer: Layer, name: Scalar) -> Layer:
        return self._next(f"the game {shown(name.text)}")

    def table(self, layer: Layer, name: Scalar) -> Sheet:
        tables = self._tables[layer]
        packed = tables.get(name.text) if isinstance(tables, dict) else None
        what = f"the table {shown(name.text)}"
        source, quirks = self._source(packed, what), {}
        listed = packed.get("quirks", []) if isinstance(packed, dict) else None
        for entry in listed if isinstance(listed, list) else [None]:
            match entry:
                case [int(row), int(column), quirk] if quirk in get_args(Quirk):
                    quirks[row, column] = quirk
                case _:
                    raise self._damaged(what)
        return Sheet(source.name, source.text, quirks)

    def _next(self, what: str) -> Layer:
        packed = self._files.pop() if self._files else None
        layer = Layer(self._source(packed, what))
        self._tables[layer] = packed.get("tables") if isinstance(packed, dict) else None
        return layer

    def _source(self, packed: object, what: str) -> Source:
        match packed:
            case {"name": str(name), "text": str(text)} if len(name) <= _LONGEST_NAME:
                if len(text) > limits.FILE_BYTES:
                    message = f"{what} is larger than {limits.FILE_BYTES:,} bytes"
                    raise Refusal("too-large", self._where, message)
                self._reading.spend("bytes", len(text), self._where)
                return tidy(printable(name), text)
        raise self._damaged(what)

    def _damaged(self, what: str) -> Refusal:
        message = f"the saved copy of {what} is missing or damaged"
        return Refusal("bad-bundle", self._where, message)
