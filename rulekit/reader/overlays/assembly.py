"""Merges a game's files and the chosen variants into one complete description."""

from collections import abc
from itertools import chain

from rulekit.model.diagnostics import Report, UsageError
from rulekit.model.wording import choices_help
from rulekit.reader.budget import Reading, Refusal, shown
from rulekit.reader.files import GameFiles
from rulekit.reader.mentions import Mentions
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Scalar
from rulekit.reader.overlays.merge import merge, without
from rulekit.reader.schema.keys import GAME
from rulekit.reader.schema.required_keys import complete
from rulekit.reader.sheets.board_tables import read_board_tables
from rulekit.reader.sheets.first_reading import read_as_at_first
from rulekit.reader.sheets.long_cells import long_attributes
from rulekit.reader.sheets.sheet import Grid
from rulekit.reader.sheets.table import read_table

_FOR_SHEETS = ("columns", "blank")


def assemble(files: GameFiles, variants: abc.Sequence[str], report: Report) -> Mapping:
    """The game with these variants applied in order. One that is named twice applies once."""
    for name in variants:
        if name not in files.changes:
            help = choices_help("variant", name, files.changes)
            raise UsageError(f"there is no variant called {shown(name)}. {help}")
    report.extend(files.diagnostics)
    reading = Reading(report)
    game = files.rules
    for name in dict.fromkeys(variants):
        for change in files.changes[name]:
            game = merge(game, without(change, "about", "tests"), reading)
    mentions = Mentions([files.rules, *chain.from_iterable(files.changes.values())])
    game = _with_graphs(_with_tables(game, files, mentions, reading), mentions, reading)
    return complete(game, GAME, "this game", files.span, reading)


def _with_tables(game: Mapping, files: GameFiles, mentions: Mentions, reading: Reading) -> Mapping:
    """Each sheet becomes its rows, which is all that `columns` and `blank` are for."""
    pieces, shared = game.mapping("pieces"), long_attributes(game)
    for piece in game.mapping("pieces"):
        spec = piece.value
        if not isinstance(spec, Mapping):
            continue
        if isinstance(grid := spec.get("table"), Grid):
            table: Node
            try:
                first = files.reading == 1
                told = _holding(spec, shared)
                table = (
                    read_as_at_first(grid) if first else read_table(grid, told, mentions, reading)
                )
            except Refusal as refusal:
                reading.add(refusal.diagnostic)
                table = Invalid(grid.span)
            spec = _replacing(without(spec, *_FOR_SHEETS), "table", table)
            pieces = _replacing(pieces, piece.key.text, spec)
        elif not isinstance(grid, Invalid):
            for entry in (entry for entry in spec if entry.key.text in _FOR_SHEETS):
                message = f"`{entry.key.text}` applies only to a `table` that is a file"
                reading.warn("no-effect", entry.key.span, message, "Remove it.")
    return _replacing(game, "pieces", pieces) if pieces.entries else game


def _with_graphs(game: Mapping, mentions: Mentions, reading: Reading) -> Mapping:
    boards, shared = game.mapping("boards"), long_attributes(game)
    for board in game.mapping("boards"):
        if isinstance(spec := board.value, Mapping):
            for key, table in read_board_tables(_holding(spec, shared), mentions, reading).items():
                spec = _replacing(without(spec, *_FOR_SHEETS), key, table)
            boards = _replacing(boards, board.key.text, spec)
    return _replacing(game, "boards", boards) if boards.entries else game


def _holding(spec: Mapping, shared: Mapping) -> Mapping:
    holds = Mapping(spec.span, shared.entries | spec.mapping("holds").entries)
    return Mapping(spec.span, spec.entries | {"holds": Entry(Scalar("holds", spec.span), holds)})


def _replacing(mapping: Mapping, key: str, value: Node) -> Mapping:
    return Mapping(mapping.span, mapping.entries | {key: Entry(mapping.entries[key].key, value)})
