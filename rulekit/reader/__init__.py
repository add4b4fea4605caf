"""Bytes to data that knows its file, line and column: YAML, tables and overlays.

`open_game` and `open_bundle` read every file of a game and conform each to the schema by itself.
`assemble` merges them with the chosen variants. Its result has only known keys, long forms and
no `Null`; wherever a mistake was reported there stands an `Invalid`. Rules stay unparsed text.
"""

from rulekit.reader.disk import holds_games, looks_like_game
from rulekit.reader.files import GameFiles, open_bundle, open_game
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Scalar, Sequence
from rulekit.reader.overlays.assembly import assemble
from rulekit.reader.scalars import plain_value
from rulekit.reader.schema.editors import json_schema
from rulekit.reader.sheets.sheet import Table
from rulekit.reader.yaml.emitter import to_yaml

__all__ = [
    "Entry",
    "GameFiles",
    "Invalid",
    "Mapping",
    "Node",
    "Scalar",
    "Sequence",
    "Table",
    "assemble",
    "holds_games",
    "json_schema",
    "looks_like_game",
    "open_bundle",
    "open_game",
    "plain_value",
    "to_yaml",
]
