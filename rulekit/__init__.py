"""Write a tabletop game down, then play it, check it and balance it.

The names in `__all__`, the plugin hooks, `pettingzoo.env` and `openspiel.register` are the whole
public API.
"""

# Not from `typing`: the command cannot answer Ctrl-C until this module has run.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from rulekit.api import Game, Move, Result, State, load, resume
    from rulekit.bots import Turn
    from rulekit.model.diagnostics import IllegalMove, RuleError, UsageError
    from rulekit.plugins import Effect, Function, hookimpl
    from rulekit.plugins.context import Context
    from rulekit.plugins.handles import Handle
    from rulekit.testing import check
else:
    # Each name is imported when first used, so that a command pays only for what it needs.
    _HOMES = {
        "api": ("Game", "Move", "Result", "State", "load", "resume"),
        "bots": ("Turn",),
        "model.diagnostics": ("IllegalMove", "RuleError", "UsageError"),
        "plugins": ("Effect", "Function", "hookimpl"),
        "plugins.context": ("Context",),
        "plugins.handles": ("Handle",),
        "testing": ("check",),
    }

    def __getattr__(name):
        from importlib import import_module

        if name in ("openspiel", "pettingzoo"):
            return import_module(f"rulekit.{name}")
        for home, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"rulekit.{home}"), name))
        raise AttributeError(f"module 'rulekit' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__all__ = [
    "Context",
    "Effect",
    "Function",
    "Game",
    "Handle",
    "IllegalMove",
    "Move",
    "Result",
    "RuleError",
    "State",
    "Turn",
    "UsageError",
    "check",
    "hookimpl",
    "load",
    "resume",
]
