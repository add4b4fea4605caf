"""Located data back to YAML that reads as the same game."""

import re
from collections.abc import Iterator

import yaml

from rulekit.reader.nodes import Mapping, Node, Scalar, Sequence
from rulekit.reader.values import NULL_WORDS

# What YAML would not take bare on one line. After a | it stays unquoted, and so keeps its meaning.
_NEEDS_BLOCK = re.compile(r"""\n|: |:$| #|^[\[\]{}"'#&*!|>%@`,]|^[-?] """)
_WIDTH = 1_000_000


def to_yaml(mapping: Mapping) -> str:
    """Tables are written out as their rows, so the text needs no other file."""
    events = [
        yaml.StreamStartEvent(),
        yaml.DocumentStartEvent(),
        *_events(mapping, inline=False),
        yaml.DocumentEndEvent(),
        yaml.StreamEndEvent(),
    ]
    return str(yaml.emit(events, allow_unicode=True, width=_WIDTH))


def _events(node: Node, inline: bool) -> Iterator[yaml.Event]:
    if isinstance(node, Mapping):
        yield yaml.MappingStartEvent(None, None, True, flow_style=inline)
        for entry in node:
            yield _scalar(entry.key.text, '"' if entry.key.text in ("", "<<") else None)
            yield from _events(entry.value, inline)
        yield yaml.MappingEndEvent()
    elif isinstance(node, Sequence):
        flat = all(isinstance(item, Scalar) for item in node.items)
        yield yaml.SequenceStartEvent(None, None, True, flow_style=flat)
        for item in node.items:
            yield from _events(item, inline=True)
        yield yaml.SequenceEndEvent()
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
