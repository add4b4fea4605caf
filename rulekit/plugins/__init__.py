"""The pluggy hooks, the discovery of plugins, and what their code is handed."""

from rulekit.plugins.declared import Effect, Function
from rulekit.plugins.hooks import hookimpl

__all__ = ["Effect", "Function", "hookimpl"]
