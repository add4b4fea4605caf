"""Finds values that YAML parsed without complaint, but not as their author meant them."""

import re

from rulekit.model.diagnostics import Diagnostic, Severity
from rulekit.model.source import Span
from rulekit.reader.nodes import Mapping, Node, Scalar
from rulekit.reader.scalars import plain_value
from rulekit.reader.schema.shapes import Single
from rulekit.reader.yaml.locators import Locator, WrittenScalar
from rulekit.reader.yaml.slips import USE_BAR

# Only a hint that a line is a statement of its own: without it the parser still objects.
_STATEMENT = re.compile(
    r"\n[ \t]*(let|set|add|subtract|stop|do|ask|next|end|eliminate|move|deal|shuffle|roll|rotate"
    r"|reveal|hide|show|say|pause(?= +\")|tell|play|refuse|expect|rig)\b"
)
_CURLY = re.compile("“[^“”]*”|„[^“”]*[“”]|‘[^‘’]*’")
_QUOTE_ALL = 'Put the whole value in straight quotes, such as "#1".'


def scalar_trap(scalar: Scalar, shape: Single) -> Diagnostic | None:
    if not isinstance(scalar, WrittenScalar) or not scalar.locate or scalar.style not in ("", ">"):
        return None
    return _lines_joined(scalar, scalar.locate, shape) or (
        None if scalar.style else _bare_trap(scalar, scalar.locate, shape)
    )


def _lines_joined(scalar: Scalar, written: Locator, shape: Single) -> Diagnostic | None:
    raw = written.raw.strip()
    if raw.count("\n") == scalar.text.strip().count("\n"):
        return None
    starts = _STATEMENT.search(raw) if shape.kind == "script" else None
    if shape.kind == "drawing" or (starts and raw.count('"', 0, starts.start()) % 2 == 0):
        help = "Write | after the key, so that each line stays a line."
        return Diagnostic("yaml-trap", "these lines are joined into one", scalar.span, help)
    return None


def _bare_trap(scalar: Scalar, written: Locator, shape: Single) -> Diagnostic | None:
    is_rule = shape.kind in ("expression", "script")
    if not is_rule and _CURLY.fullmatch(scalar.text):
        help = 'Use straight quotes instead: "…". To keep these, put straight ones around them.'
        message = "curly quotes do not count as quotes, so they would be a part of the text"
        return Diagnostic("yaml-trap", message, scalar.span, help, "warning")
    rest = written.rest_of_line
    comment = rest.lstrip()
    if not comment.startswith("#"):
        return None
    severity: Severity
    if is_rule and scalar.text.count('"') % 2:
        severity, help = "error", USE_BAR
    elif not is_rule and comment[1:2].strip(" #") and plain_value(scalar) == scalar.text:
        severity, help = "warning", f"{_QUOTE_ALL} If it is a comment, put a space after the #."
    else:
        return None
    end = scalar.span_at(len(scalar.text), 1)
    span = Span(end.source, end.line, end.column + len(rest) - len(comment), len(comment))
    message = "# starts a comment here, so the rest of the line is left out"
    return Diagnostic("yaml-trap", message, span, help, severity)


def misread(node: Node, shape: Single) -> Diagnostic | None:
    """Explains how a rule or a text came to be read as keys or as a list."""
    braces = node.span.source.line(node.span.line)[node.span.column - 1 :].startswith("{")
    if shape.kind in ("expression", "script"):
        if not isinstance(node, Mapping):
            return Diagnostic(
                "yaml-trap", "a rule is expected here, not a list", node.span, USE_BAR
            )
        if braces:
            help = "Write the rule without { }. A list goes in [ ]."
            return Diagnostic("wrong-shape", "a rule is expected here, not keys", node.span, help)
        message = "a colon makes this a key, but a rule is expected here"
        return Diagnostic("yaml-trap", message, node.span, USE_BAR)
    if shape.kind in ("text", "sentence"):
        cause = "a colon or { }" if isinstance(node, Mapping) else "[ ] or a dash"
        message = f"text is expected here, but {cause} makes it something else"
        return Diagnostic("yaml-trap", message, node.span, "Put all of it in straight quotes.")
    return None


def blank_help(comment: str) -> str:
    """Help for a value such as `#ff0000`, which YAML drops as a comment."""
    return f"# starts a comment. {_QUOTE_ALL}" if re.match(r"#[^\s]", comment) else ""
