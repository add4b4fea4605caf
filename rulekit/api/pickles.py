"""Packs a table for another process, in which the same rules have been compiled anew."""

import io
import pickle
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from rulekit.api.positions import digest
from rulekit.api.rulebook import Rulebook
from rulekit.engine.events import Log
from rulekit.model.diagnostics import UsageError
from rulekit.runtime.program import Program
from rulekit.runtime.table import Table


class PackedTable(NamedTuple):
    """Words stand for texts by their numbers, which a program hands out as it meets them."""

    players: int
    code: bytes
    texts: list[str]
    data: bytes


class _Fixtures(NamedTuple):
    """The parts of a program that a table or its events may refer to, and a digest of its code."""

    parts: list[object]
    numbers: dict[int, int]
    code: bytes


@lru_cache(maxsize=32)
def _fixtures(program: Program) -> _Fixtures:
    actions = [offer.action for ask in program.asks for offer in ask.offers]
    parts = [program, program.box, *program.layout.variables, *actions]
    numbers = {id(part): number for number, part in enumerate(parts)}
    return _Fixtures(parts, numbers, digest("\n".join(program.sources)))


def log_of(items: list[Any]) -> Log:
    """A log is pickled as its items, because its chain may be longer than Python's stack."""
    return reduce(Log.then, items, Log())


def pack(table: Table) -> PackedTable:
    fixtures, file = _fixtures(table.program), io.BytesIO()

    class Packer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            return fixtures.numbers.get(id(part))

    twin = table.copy()
    assert twin.observer is not None
    events, twin.observer.log, twin.chance = twin.observer.log.items(), Log(), None
    Packer(file).dump((twin, events))
    return PackedTable(table.box.players, fixtures.code, table.box.texts.all[:], file.getvalue())


def _agrees(program: Program, texts: list[str]) -> bool:
    """Whether the program has these numbers for these texts, or else can still be given them."""
    own = program.box.texts
    return all(own.encode(text) == number for number, text in enumerate(texts))


def unpack(rulebook: Rulebook, packed: PackedTable) -> Table:
    program = rulebook.program_where(packed.players, lambda found: _agrees(found, packed.texts))
    if program is None or (fixtures := _fixtures(program)).code != packed.code:
        raise UsageError(
            "This state was pickled by another version of rulekit or of a plugin. "
            "`state.save` writes a record, which later versions open."
        )

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return fixtures.parts[number]

    loaded: tuple[Table, list[Any]] = Unpacker(io.BytesIO(packed.data)).load()
    table, events = loaded
    assert table.observer is not None
    table.observer.log = log_of(events)
    return table
