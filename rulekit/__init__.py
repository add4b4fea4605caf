"""Write a tabletop game down, then play it, check it and balance it.

The names in `__all__` and the plugin hooks are the whole public API.
"""

from rulekit.api import Game, Move, Result, State, load, resume
from rulekit.model.diagnostics import IllegalMove, RuleError, UsageError
from rulekit.plugins import Effect, Function, hookimpl

__all__ = [
    "Effect",
    "Function",
    "Game",
    "IllegalMove",
    "Move",
    "Result",
    "RuleError",
    "State",
    "UsageError",
    "hookimpl",
    "load",
    "resume",
]
