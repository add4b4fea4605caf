"""Writes diagnostics for a person, for a program, or as GitHub annotations."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span
from rulekit.model.wording import counted, printable

# GitHub refuses a step's summary of over 1 MiB.
_MOST_SUMMARY_BYTES = 900_000
_IN_MESSAGE = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_MESSAGE_ESCAPES = str.maketrans(_IN_MESSAGE)
_PROPERTY_ESCAPES = str.maketrans(_IN_MESSAGE | {":": "%3A", ",": "%2C"})


def as_text(found: Diagnostic) -> str:
    return f"{found}\n"


def in_full(found: Diagnostic) -> str:
    """All that it says, without its place and the excerpt."""
    lines = [found.message, *(f"{span}: {note}" for span, note in found.notes)]
    lines += found.help.splitlines()
    if found.reproduce:
        lines.append(f"To see it happen: {found.reproduce}")
    return "\n".join(map(printable, lines))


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
    message = in_full(found).translate(_MESSAGE_ESCAPES)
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


def as_step_summary(games: int, diagnostics: Sequence[Diagnostic]) -> str:
    """Markdown with every finding, since GitHub shows only ten annotations of each level.

    They stand in a block of code whose fence no text of the author's can close.
    """
    texts, size = [], 0
    for found in sorted(diagnostics, key=lambda each: each.severity != "error"):
        size += len((text := as_text(found)).encode(errors="replace")) + 1
        if size > _MOST_SUMMARY_BYTES:
            break
        texts.append(text)
    body = "\n".join(texts)
    fence = "`" * (3 + max(map(len, re.findall("`+", body)), default=0))
    parts = ["### rulekit validate", summary(games, diagnostics)]
    parts += [f"{fence}text\n{body}{fence}"] if texts else []
    if left := len(diagnostics) - len(texts):
        parts.append(f"There is no room here for {counted(left, 'more finding')}.")
    return "\n\n".join(parts) + "\n\n"
