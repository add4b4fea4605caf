"""Located data back to YAML that reads as the same game."""

import re
from collections.abc import Callable, Iterator

import yaml

from rulekit.reader.nodes import Mapping, Node, Scalar, Sequence
from rulekit.reader.scalars import NULL_WORDS, YES_NO
from rulekit.reader.sheets.sheet import Grid

# What YAML would not take bare on one line. After a | it stays unquoted, and so keeps its meaning.
_NEEDS_BLOCK = re.compile(r"""\n|: |:$| #|^[\[\]{}"'#&*!|>%@`,]|^[-?] """)
_WIDTH = 1_000_000
_BARE = re.compile(r"\w([\w .+*/^()=<>-]*[\w)])?|(\.\./)+\w[\w./-]*")
NOT_TEXT = {*NULL_WORDS, *YES_NO, "none"}
_Naming = Callable[[Grid], str]


def yaml_text(text: str) -> str:
    """The text as a scalar of one line, which reads back the same inside { } too."""
    if _BARE.fullmatch(text) and text not in NOT_TEXT and not text.isdecimal():
        return text
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=float("inf")).strip()


def to_yaml(mapping: Mapping, file_of: _Naming = lambda grid: grid.text) -> str:
    """A table that has been read is written as its rows, and any other as its file's name."""
    events = [
        yaml.StreamStartEvent(),
        yaml.DocumentStartEvent(),
        *_events(mapping, file_of, inline=False),
        yaml.DocumentEndEvent(),
        yaml.StreamEndEvent(),
    ]
    return str(yaml.emit(events, allow_unicode=True, width=_WIDTH))


def _events(node: Node, file_of: _Naming, inline: bool) -> Iterator[yaml.Event]:
    if isinstance(node, Mapping):
        yield yaml.MappingStartEvent(None, None, True, flow_style=inline)
        for entry in node:
            yield _scalar(entry.key.text, '"' if entry.key.text in ("", "<<") else None)
            yield from _events(entry.value, file_of, inline)
        yield yaml.MappingEndEvent()
    elif isinstance(node, Sequence):
        flat = all(isinstance(item, Scalar) for item in node.items)
        yield yaml.SequenceStartEvent(None, None, True, flow_style=flat)
        for item in node.items:
            yield from _events(item, file_of, inline=True)
        yield yaml.SequenceEndEvent()
    elif isinstance(node, Grid):
        yield _scalar(file_of(node), None)
    elif not isinstance(node, Scalar):
        yield _scalar("null", None)
    elif node.quoted or node.text in NULL_WORDS:
        yield _scalar(node.text, '"')
    elif not inline and _NEEDS_BLOCK.search(node.text):
        yield _scalar(node.text, "|")
    else:
        yield _scalar(node.text, None)


def _scalar(text: str, style: str | None) -> yaml.Event:
    return yaml.ScalarEvent(None, None, (True, True), text, style=style)
