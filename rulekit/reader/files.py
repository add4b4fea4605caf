"""Opens a game: its file, the files that it extends, and all their tables."""

from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, Report
from rulekit.model.source import Span
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.bundle import Bundle, pack
from rulekit.reader.disk import Disk
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Null, Scalar
from rulekit.reader.origin import Desk, Layer, Origin
from rulekit.reader.overlays.merge import merge, nothing_to_remove, without
from rulekit.reader.schema.conformer import conform
from rulekit.reader.schema.keys import VARIANT
from rulekit.reader.schema.required_keys import complete
from rulekit.reader.schema.shapes import Named
from rulekit.reader.sheets.board_tables import SHEETS_OF_A_BOARD
from rulekit.reader.sheets.grid import read_rows
from rulekit.reader.sheets.sheet import Grid, is_workbook
from rulekit.reader.yaml.composer import compose

_FIRST_LINE = f"A game file starts with the line rulekit: {limits.FORMAT_VERSION}"


@dataclass(frozen=True, eq=False)
class GameFiles:
    """Everything that was read for a game, ready for `assemble`.

    `rules` are the layers merged, base first. `changes` holds each variant as the layers wrote
    it, to be applied in order, and `variants` holds the same as one overlay each. `reading`
    says by which version of the rules for sheets its tables are read.
    """

    layers: tuple[Layer, ...]
    rules: Mapping
    changes: dict[str, list[Mapping]]
    variants: Mapping
    diagnostics: tuple[Diagnostic, ...]
    reading: int = limits.READING

    @property
    def path(self) -> Path | None:
        return self.layers[-1].path

    @property
    def folders(self) -> list[Path]:
        return [layer.path.parent for layer in self.layers if layer.path]

    @property
    def inherited(self) -> frozenset[str]:
        """The names of the files and sheets that only the games it extends have."""
        *bases, own = (
            {source.name for source in (layer.source, *layer.tables.values())}
            for layer in self.layers
        )
        return frozenset().union(*bases) - own

    @property
    def span(self) -> Span:
        return self.rules.span

    def bundle(self) -> dict[str, Any]:
        """All the texts, ready for JSON, from which `open_bundle` reads the same game."""
        return pack(self.layers)


def open_game(
    path: Path,
    installed: Callable[[], dict[str, Path]],
    report: Report,
    giving_way: Container[str] = (),
    desk: Desk | None = None,
) -> GameFiles:
    """Reads a file, or the game.yaml in a folder. `installed` is called only if it is needed.

    The installed games in `giving_way` are hidden by a folder of the same name.
    """
    reading = Reading(report)
    return _open(Disk(path, installed, giving_way, reading, desk), reading)


def open_bundle(
    data: object, where: Span, report: Report, version: int = limits.READING
) -> GameFiles:
    """Reads what `GameFiles.bundle` made, trusting none of it. `where` is blamed for damage."""
    reading = Reading(report)
    return replace(_open(Bundle(data, where, reading), reading), reading=version)


def _open(origin: Origin, reading: Reading) -> GameFiles:
    read: list[tuple[Layer, Mapping]] = []
    try:
        layer = origin.top()
        while True:
            root = _read_layer(layer, origin, reading)
            read.insert(0, (layer, root))
            base = root.get("extends")
            if base is None:
                break
            if not isinstance(base, Scalar):
                reading.stop()
            reading.spend("files", 1, base.span)
            layer = origin.base(layer, base)
    except Refusal as refusal:
        reading.stop(refusal.diagnostic)

    top = read[-1][1]
    rules = Mapping(top.span)
    for _, root in read:
        dropped = ("extends", "variants") if root is top else ("extends", "variants", "tests")
        rules = merge(rules, without(root, *dropped), reading)
    variants, changes = _gather_variants([root for _, root in read], reading)
    layers = tuple(layer for layer, _ in read)
    return GameFiles(layers, rules, changes, variants, tuple(reading.diagnostics))


def _read_layer(layer: Layer, origin: Origin, reading: Reading) -> Mapping:
    root = compose(layer.source, reading)
    if isinstance(root, Invalid):
        reading.stop()
    if not isinstance(root, Mapping):
        message = "this file is empty" if isinstance(root, Null) else "this file is not a game"
        raise Refusal("not-a-game", root.span, message, _FIRST_LINE)
    _check_version(root, reading)
    base = root.entries.get("extends")
    if base and isinstance(base.value, Null):
        help = "Name the game that this one changes, or remove the line."
        raise Refusal("missing-value", base.key.span, '"extends" has no value', help)
    root = conform(root, base is not None, reading)

    tables: dict[str, Node] = {}
    for rules in (root, *(entry.value for entry in root.mapping("variants"))):
        for spec, key in _naming_sheets(rules):
            if name := spec.scalar(key):
                if name.text not in tables:
                    tables[name.text] = _table(layer, name, origin, reading)
                elif not isinstance(tables[name.text], Invalid):
                    # Each use makes pieces of its own, so it counts again.
                    reading.spend("tables", 1, name.span)
                # The conformer built this mapping for this one place, so it may be changed.
                spec.entries[key] = Entry(spec.entries[key].key, tables[name.text])
    return root


def _naming_sheets(rules: Node) -> Iterator[tuple[Mapping, str]]:
    """Each declaration that may name a sheet, with the key under which it would."""
    for section, keys in (("pieces", ("table",)), ("boards", SHEETS_OF_A_BOARD)):
        for entry in rules.mapping(section) if isinstance(rules, Mapping) else ():
            if isinstance(entry.value, Mapping):
                yield from ((entry.value, key) for key in keys)


def open_grid(layer: Layer, name: Scalar, origin: Origin, reading: Reading) -> Grid:
    sheet = layer.tables[name.text] = origin.table(layer, name)
    rows = read_rows(sheet, is_workbook(name.text), reading)
    return Grid(name.text, name.span, sheet=sheet, rows=rows)


def _table(layer: Layer, name: Scalar, origin: Origin, reading: Reading) -> Node:
    reading.spend("tables", 1, name.span)
    try:
        return open_grid(layer, name, origin, reading)
    except Refusal as refusal:
        reading.add(refusal.diagnostic)
        return Invalid(name.span)


def _check_version(root: Mapping, reading: Reading) -> None:
    version = root.get("rulekit")
    if version is None:
        message = "this file does not say which format it is in"
        reading.error("format-version", root.span, message, _FIRST_LINE)
    elif isinstance(version, Scalar) and version.text != str(limits.FORMAT_VERSION):
        if version.text.isdecimal() and version.text[0] != "0":
            # A newer format may have any keys, so complaints about them would mislead.
            message = f"this file is in format {shown(version.text)}, which needs a newer rulekit"
            help = f"This one reads format {limits.FORMAT_VERSION}."
            raise Refusal("format-version", version.span, message, help)
        message = f"there is no format {shown(version.text)}"
        reading.error("format-version", version.span, message, _FIRST_LINE)
    elif isinstance(version, Null):
        raise Refusal("format-version", root.span, '"rulekit" has no value', _FIRST_LINE)


def _gather_variants(
    roots: list[Mapping], reading: Reading
) -> tuple[Mapping, dict[str, list[Mapping]]]:
    variants = Mapping(roots[-1].span)
    changes: dict[str, list[Mapping]] = {}
    for root in roots:
        if isinstance(root.get("variants"), Null):
            if not changes:
                nothing_to_remove("variants", root.entries["variants"].key, variants, reading)
            variants.entries.clear()
            changes.clear()
        for name, entry in root.mapping("variants").entries.items():
            if isinstance(entry.value, Null):
                if changes.pop(name, None) is None:
                    nothing_to_remove(name, entry.key, variants, reading)
                variants.entries.pop(name, None)
                continue
            change = entry.value if isinstance(entry.value, Mapping) else Mapping(entry.value.span)
            change = _with_tests(change, reading) if root is roots[-1] else without(change, "tests")
            changes.setdefault(name, []).append(change)
            so_far = variants.mapping(name) if name in variants.entries else Mapping(change.span)
            variants.entries[name] = Entry(entry.key, merge(so_far, change, None))
    return variants, changes


def _with_tests(variant: Mapping, reading: Reading) -> Mapping:
    """A variant's tests never reach `assemble`, so their required keys are checked here."""
    tests, shape = variant.entries.get("tests"), VARIANT.fields["tests"]
    if not tests or not isinstance(tests.value, Mapping) or not isinstance(shape, Named):
        return variant
    checked = Entry(tests.key, complete(tests.value, shape, "", tests.key.span, reading))
    return Mapping(variant.span, variant.entries | {"tests": checked})
