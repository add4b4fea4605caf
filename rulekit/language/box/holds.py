"""Reads what a type of piece says under `holds` about its attributes."""

from rulekit.language.box.inventory import Box
from rulekit.model import types
from rulekit.model.types import Type
from rulekit.model.wording import did_you_mean
from rulekit.reader import Entry, Mapping, Scalar, Sequence

_PLAIN = {"number": types.NUMBER, "yes/no": types.FLAG, "text": types.TEXT, "word": types.NAME}
_BORROWED = {"name": "word", "integer": "number", "int": "number", "string": "text"}


def declare_held(spec: Mapping, box: Box) -> None:
    for entry in spec.mapping("holds"):
        name, kind = entry.key.text, _held_type(entry, box)
        if kind is None or not box.allows(entry.key):
            continue
        first, span = box.held.setdefault(name, (kind, entry.value.span))
        if first != kind:
            message = f"{name} is said to hold two different things"
            advice = "An attribute has the same type wherever it occurs."
            notes = [(span, "the other one is here")]
            box.report.error("wrong-type", entry.value.span, message, advice, notes)


def _held_type(entry: Entry, box: Box) -> Type | None:
    name, node = entry.key.text, entry.value
    if isinstance(node, Sequence) and node.items:
        members = dict.fromkeys(item.text for item in node.items if isinstance(item, Scalar))
        return types.names(name, tuple(members))
    if isinstance(node, Scalar) and node.text in _PLAIN:
        return _PLAIN[node.text]
    if isinstance(node, Scalar | Sequence):
        written = node.text if isinstance(node, Scalar) else "[]"
        meant = _BORROWED.get(written)
        hint = f"Did you mean {meant}?" if meant else did_you_mean(written, _PLAIN)
        advice = f"Write number, yes/no, word or text, or list its names in their order. {hint}"
        box.report.error("bad-value", node.span, f'{name} cannot hold "{written}"', advice.strip())
    return None
