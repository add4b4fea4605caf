"""Parts what is written for an attribute that holds a list into its items."""

import re
from collections.abc import Callable

from rulekit.model import limits
from rulekit.model.diagnostics import Report
from rulekit.model.types import Value
from rulekit.reader import Invalid, Node, Scalar, Sequence

# What parts a list of each depth: line breaks, then semicolons, then commas.
_ITEMS = {1: re.compile(r"[^,;\n]+"), 2: re.compile(r"[^;\n]+"), 3: re.compile(r"[^\n]+")}


def items_in(node: Node, depth: int, read: Callable[[Scalar], Value], report: Report) -> Value:
    """A tuple that is `depth` deep, of what `read` makes of each item."""
    if isinstance(node, Scalar):
        if not depth:
            return read(node)
        parts: list[Node] = [] if node.text == "none" else [*_parts(node, depth)]
    elif isinstance(node, Sequence) and depth:
        parts = list(node.items)
    else:
        if not isinstance(node, Invalid):
            message = f"{'a list' if depth else 'one value'} belongs here"
            report.error("wrong-shape", node.span, message)
        return None
    if len(parts) > limits.LIST_LENGTH:
        report.error("too-large", node.span, f"this list has over {limits.LIST_LENGTH:,} items")
        return ()
    found = (items_in(part, depth - 1, read, report) for part in parts)
    return tuple(item for item in found if item is not None)


def _parts(scalar: Scalar, depth: int) -> list[Scalar]:
    """Brackets around the whole, as on a command line, are no part of the items."""
    text = scalar.text.rstrip()
    is_bracketed = depth == 1 and text.startswith("[") and text.find("]") == len(text) - 1
    return [
        scalar.part(found.end() - len(found[0].lstrip()), found.start() + len(found[0].rstrip()))
        for found in _ITEMS[depth].finditer(text, is_bracketed, len(text) - is_bracketed)
        if not found[0].isspace()
    ]


def flattened(value: Value) -> list[Value]:
    if not isinstance(value, tuple | list):
        return [value]
    return [inner for item in value for inner in flattened(item)]
