"""Checks for required keys, which can only be missed once all layers are merged."""

from rulekit.model.diagnostics import Report
from rulekit.model.source import Span
from rulekit.reader.budget import shown
from rulekit.reader.nodes import Entry, Invalid, Mapping, Node, Scalar
from rulekit.reader.schema.shapes import Fields, Named, Shape


def complete(node: Mapping, shape: Fields | Named, owner: str, at: Span, report: Report) -> Mapping:
    """Reports the required keys that no layer gave, and marks their places."""
    entries = {}
    for name, entry in node.entries.items():
        inner: Shape = (
            shape.fields[name]
            if isinstance(shape, Fields)
            else shape.sections.get(name, shape.value)
        )
        value: Node = entry.value
        if isinstance(value, Mapping) and isinstance(inner, Fields | Named):
            called = f"the {inner.noun} {shown(name)}" if isinstance(inner, Fields) else ""
            value = complete(value, inner, called, entry.key.span, report)
        entries[name] = entry if value is entry.value else Entry(entry.key, value)
    if isinstance(shape, Fields) and (missing := [k for k in shape.required if k not in entries]):
        message = f"{owner} needs {' and '.join(shown(key) for key in missing)}"
        help = "\n".join(f"{key}: {shape.fields[key].help}" for key in missing)
        report.error("missing-key", at, message, help)
        entries |= {key: Entry(Scalar(key, at), Invalid(at)) for key in missing}
    return Mapping(node.span, entries)
