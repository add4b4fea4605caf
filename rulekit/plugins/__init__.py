"""The pluggy hooks, the discovery of plugins, and what their code is handed.

Entry points and a game's `plugins` go in, and games, bots and guarded functions come out. Code
beside a game that is not installed runs only with `allow_code`, and one plugin breaks no other.
"""

from rulekit.plugins.declared import Effect, Function
from rulekit.plugins.hooks import hookimpl

__all__ = ["Effect", "Function", "hookimpl"]
