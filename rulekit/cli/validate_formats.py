"""Writes diagnostics for a person, for a program, or as GitHub annotations."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span
from rulekit.model.wording import counted, printable

_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def as_text(found: Diagnostic) -> str:
    return f"{found}\n"


def as_annotation(found: Diagnostic) -> str:
    """One line, in which no text of the author's can start another command."""
    properties = {
        "file": found.file,
        "line": found.line,
        "endLine": found.line,
        "col": found.column,
        "endColumn": found.column + max(found.span.length, 1) - 1,
        "title": found.code,
    }
    head = ",".join(
        f"{name}={printable(str(value)).translate(_PROPERTY_ESCAPES)}"
        for name, value in properties.items()
    )
    lines = [found.message, *(f"{span}: {note}" for span, note in found.notes)]
    lines += found.help.splitlines()
    if found.reproduce:
        lines.append(f"To see it happen: {found.reproduce}")
    message = "\n".join(map(printable, lines)).translate(_MESSAGE_ESCAPES)
    level = "notice" if found.severity == "advice" else found.severity
    return f"::{level} {head}::{message}"


def as_json(diagnostics: Sequence[Diagnostic], games: int, story: Sequence[str]) -> str:
    data = {"diagnostics": [_data(found) for found in diagnostics], "games": games}
    return json.dumps(data | ({"story": story} if story else {}), indent=2)


def _place(span: Span) -> dict[str, Any]:
    return {"file": span.source.name, "line": span.line, "column": span.column}


def _data(found: Diagnostic) -> dict[str, Any]:
    return _place(found.span) | {
        "length": found.span.length,
        "severity": found.severity,
        "code": found.code,
        "message": found.message,
        "help": found.help,
        "notes": [_place(span) | {"message": note} for span, note in found.notes],
        "reproduce": found.reproduce or None,
    }


def summary(games: int, diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(found.severity for found in diagnostics)
    faults = [counted(counts[noun], noun) for noun in ("error", "warning") if counts[noun]]
    verdict = " and ".join(faults) or "no faults found"
    if counts["advice"]:
        verdict += f", with {counted(counts['advice'], 'piece')} of advice"
    return f"Checked {counted(games, 'game')}: {verdict}."
