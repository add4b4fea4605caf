"""Answers a missing framework with the command that installs it."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def needing(extra: str, framework: str, *modules: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in modules:
            raise
        advice = f'In a clone of rulekit, run: pip install ".[{extra}]"'
        message = f"rulekit.{extra} needs {framework}. {advice}"
        raise ModuleNotFoundError(message, name=error.name) from None
