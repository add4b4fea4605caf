"""What can be told of a game's own plugin from its text, which is never run."""

import ast
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from rulekit.model import limits, types
from rulekit.model.functions import Signature, parse_type
from rulekit.model.types import Value
from rulekit.plugins.registry import PLUGIN_FILE


@dataclass
class Unrun:
    """`words` are all its short texts, any of which may be a name that a function gives."""

    functions: dict[str, Signature] = field(default_factory=dict)
    words: set[str] = field(default_factory=set)


def read_unrun(files: Iterable[Path]) -> Unrun:
    found = Unrun()
    for node in (node for file in files for node in _nodes(file)):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.words.add(node.value)
        elif isinstance(node, ast.Call) and (signature := _signature(node)):
            found.functions[signature.name] = signature
    return found


def _nodes(file: Path) -> list[ast.AST]:
    with suppress(OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        if file.is_file() and file.stat().st_size <= limits.FILE_BYTES:
            with warnings.catch_warnings(action="ignore"):
                return list(ast.walk(ast.parse(file.read_bytes())))
    return []


def _signature(call: ast.Call) -> Signature | None:
    """Of a `Function(…)` or an `Effect(…)` whose name and parameters are written out."""
    kind = getattr(call.func, "attr", getattr(call.func, "id", ""))
    if kind not in ("Function", "Effect"):
        return None
    given: dict[str | None, Value] = {}
    for keyword in call.keywords:
        with suppress(ValueError, TypeError):
            given[keyword.arg] = ast.literal_eval(keyword.value)
    name, takes, gives = given.get("name"), given.get("takes"), given.get("returns")
    if not isinstance(name, str) or not isinstance(takes, dict):
        return None
    try:
        parameters = tuple((str(word), parse_type(str(text))) for word, text in takes.items())
        returns = parse_type(gives) if isinstance(gives, str) else types.UNKNOWN
    except ValueError:
        return None
    if isinstance(gives, list | tuple):
        returns = types.names(name, tuple(map(str, gives)))
    result = returns if kind == "Function" else None
    return Signature(
        name, parameters, result, str(given.get("help", "")), _never, plugin=PLUGIN_FILE
    )


def _never(*_: Value) -> None:
    raise AssertionError("the language server compiles no rules")
