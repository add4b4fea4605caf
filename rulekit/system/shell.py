"""Commands for a person to copy, quoted for the shell of the system that they use."""

import os
import re
import shlex
import sys

# cmd and PowerShell both leave these alone.
_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")


def program() -> str:
    """What this person types to run rulekit. A launcher may say otherwise."""
    return os.environ.get("RULEKIT_COMMAND", "rulekit")


def command_line(*words: object) -> str:
    return " ".join([program(), *(quoted(str(word)) for word in words)])


def quoted(word: str) -> str:
    if not sys.platform.startswith("win"):
        return shlex.quote(word)
    if _PLAIN_ON_WINDOWS.fullmatch(word):
        return word
    # Backslashes count double before a quote, and so before the closing one.
    escaped = re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + '\\"' * len(found[2]), word)
    return f'"{escaped}"'
