"""Takes the steps and rules that are written on pieces, and undoes a spreadsheet's typography."""

import re

from rulekit.model.diagnostics import Report
from rulekit.reader import Node, Scalar, Sequence
from rulekit.reader.schema.shapes import Single
from rulekit.reader.yaml import traps
from rulekit.reader.yaml.locators import BracketList

_QUOTES = '"“”„«»'
_TEXT_OR_SIGN = re.compile(
    rf'"(?:[^"\\\n]|\\.)*+"|[{_QUOTES}](?P<text>[^{_QUOTES}\n]*+)[{_QUOTES}]|[−–—×]|[^\S\n\t ]'
)
_SIGNS = {"−": "-", "–": "-", "—": "-", "×": "*"}
# What a spreadsheet makes of a cell that says only true or false.
_TRUTHS = {"True": "yes", "TRUE": "yes", "False": "no", "FALSE": "no"}


def rule_in(node: Node, kind: str, report: Report) -> Scalar | None:
    """None for a blank, and after a mistake."""
    shape = Single("script" if kind == "step" else "expression")
    if isinstance(node, BracketList) and kind == "rule":
        node = Scalar(node.as_rule.raw, node.span, locate=node.as_rule)
    trap = traps.misread(node, shape) if isinstance(node, Sequence) else None
    trap = traps.scalar_trap(node, shape) if isinstance(node, Scalar) else trap
    if trap:
        report.add(trap)
    if trap or not isinstance(node, Scalar) or node.text.strip() in ("", "none"):
        return None
    text = node.text if node.text.isascii() else _TEXT_OR_SIGN.sub(_as_typed, node.text)
    return Scalar(_TRUTHS.get(text, text), node.span, locate=node.locate)


def _as_typed(found: re.Match[str]) -> str:
    """Of the same length, so that each offset keeps its place."""
    if found["text"] is not None:
        return f'"{found["text"]}"'
    return found[0] if len(found[0]) > 1 else _SIGNS.get(found[0], " ")
