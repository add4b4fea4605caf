"""Writes diagnostics as SARIF 2.1.0, which code scanning services read."""

import json
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rulekit.cli.validate_formats import in_full
from rulekit.model.diagnostics import Diagnostic
from rulekit.model.source import Span
from rulekit.model.wording import printable

_LEVELS = {"error": "error", "warning": "warning", "advice": "note"}


def as_sarif(diagnostics: Sequence[Diagnostic]) -> str:
    codes = sorted({found.code for found in diagnostics})
    driver = {
        "name": "rulekit",
        "version": version("rulekit-games"),
        "rules": list(map(_rule, codes)),
    }
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(found, codes.index(found.code)) for found in diagnostics],
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=2)


def _rule(code: str) -> dict[str, Any]:
    title = {"text": code.replace("-", " ").capitalize()}
    pointer = {"text": f"The manual's page of diagnostics explains `{code}`."}
    return {"id": code, "shortDescription": title, "fullDescription": title, "help": pointer}


def _result(found: Diagnostic, rule: int) -> dict[str, Any]:
    notes = [
        {"id": number, "physicalLocation": _place(span), "message": _message(printable(note))}
        for number, (span, note) in enumerate(found.notes, 1)
    ]
    return {
        "ruleId": found.code,
        "ruleIndex": rule,
        "level": _LEVELS[found.severity],
        "message": _message(in_full(found)),
        "locations": [{"physicalLocation": _place(found.span)}],
        "relatedLocations": notes,
    }


def _message(text: str) -> dict[str, str]:
    """Even plain text may hold links in SARIF, so an author's brackets are kept from making one."""
    return {"text": text.replace("](", "] (")}


def _place(span: Span) -> dict[str, Any]:
    path, here = Path(span.source.name), Path.cwd()
    path = path.relative_to(here) if path.is_relative_to(here) else path
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    line, column = max(span.line, 1), max(span.column, 1)
    region = {"startLine": line, "startColumn": column, "endColumn": column + max(span.length, 1)}
    return {"artifactLocation": {"uri": uri}, "region": region}
