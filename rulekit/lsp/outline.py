"""Walks one game file as it is written, and says what the schema makes of each key and value."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rulekit.model.diagnostics import Report
from rulekit.model.source import Source
from rulekit.reader import Mapping, Node, Scalar, Sequence
from rulekit.reader.budget import Reading
from rulekit.reader.schema.conformer import is_one_variable
from rulekit.reader.schema.keys import GAME
from rulekit.reader.schema.shapes import Fields, ListOf, Named, Shape, Single
from rulekit.reader.yaml.composer import compose
from rulekit.reader.yaml.locators import BracketList

# The letters of a name, as the grammar has them.
LETTER = r"(?:\w|[^\x00-\xbf\s×÷\u2000-\u2bff\u3000-\u303f\uff00-\uff20])"
WORD = re.compile(rf"[^\W\d]{LETTER}*+")


class Spot(NamedTuple):
    """A key or a value. `keys` lead to it, a key's own included, from the top or its variant.

    A key has the mapping that it stands in as `parent`, and its value's shape, if it is known.
    """

    scalar: Scalar
    keys: tuple[str, ...]
    shape: Shape | None
    variant: str = ""
    parent: tuple[Mapping, Fields | Named] | None = None

    @property
    def is_own_key(self) -> bool:
        """Whether it is a key that the author chose."""
        shape = self.parent and self.parent[1]
        return isinstance(shape, Named) and self.scalar.text not in shape.sections

    @property
    def start(self) -> str:
        """The grammar's start for a rule, `sentence` for a text with rules in braces, and nothing
        for anything else."""
        if self.parent or not isinstance(self.shape, Single):
            return ""
        if self.shape.kind == "expression":
            return "choice" if self.keys[::2] == ("actions", "choose") else "value"
        return {"script": "statement", "sentence": "sentence"}.get(self.shape.kind, "")


def outline(source: Source) -> list[Spot]:
    """For a source that the reader has accepted."""
    return list(_walk(compose(source, Reading(Report())), GAME, (), ""))


def _walk(node: Node, shape: Shape | None, keys: tuple[str, ...], variant: str) -> Iterator[Spot]:
    if isinstance(node, Mapping):
        if isinstance(shape, Fields | Named):
            yield from _entries(node, shape, keys, variant)
    elif not keys:
        return  # A variant that is no mapping, which the reader has reported.
    elif isinstance(shape, Fields) and shape.short:
        yield from _walk(node, shape.fields[shape.short], (*keys, shape.short), variant)
    elif isinstance(node, BracketList) and isinstance(shape, Single) and shape.kind == "expression":
        yield Spot(Scalar(node.as_rule.raw, node.span, locate=node.as_rule), keys, shape, variant)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _walk(
                item, shape.item if isinstance(shape, ListOf) else shape, keys, variant
            )
    elif isinstance(node, Scalar):
        yield Spot(node, keys, shape.item if isinstance(shape, ListOf) else shape, variant)


def _entries(
    node: Mapping, shape: Fields | Named, keys: tuple[str, ...], variant: str
) -> Iterator[Spot]:
    for entry in node:
        name = entry.key.text
        if isinstance(shape, Fields):
            inner = shape.fields.get(name)
        elif name == "per_team" and is_one_variable(entry.value):
            inner = shape.value
        else:
            inner = shape.sections.get(name, shape.value)
            name = name.partition("(")[0].strip() if shape.has_parameters else name
        yield Spot(entry.key, (*keys, name), inner, variant, (node, shape))
        if keys == ("variants",):
            yield from _walk(entry.value, inner, (), name)
        else:
            yield from _walk(entry.value, inner, (*keys, name), variant)


def words_in(scalar: Scalar, start: int = 0) -> Iterator[Scalar]:
    return (scalar.part(*found.span()) for found in WORD.finditer(scalar.text, start))
