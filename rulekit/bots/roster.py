"""Gathers the bundled bots and those of plugins, and settles who keeps a name."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from rulekit.api import Game, rulebook_of
from rulekit.bots.plans import PLAN, plan_bots
from rulekit.model.diagnostics import Diagnostic
from rulekit.plugins.plugin import Plugin, load_plugin
from rulekit.plugins.registry import BUNDLED, registry

# These were bundled before anyone else could have had the names. Whatever is bundled later gives
# way to a user's own bot of its name, so never add to them.
_FIRST_BOTS = ("random", "greedy", "mcts", "easy", "normal", "hard")


def _bundled_bots() -> ModuleType:
    # Not at the top, so that a match without bots never loads the search.
    from rulekit.bots import bundled

    return bundled


def _gather_bots(
    more: Sequence[Plugin] = (),
) -> tuple[dict[str, Callable[..., Any]], list[Diagnostic]]:
    own = load_plugin(BUNDLED, "", _bundled_bots)
    owners: dict[str, Plugin] = {}
    clashes = [own.warning("broken-plugin", own.problem)] if own.problem else []
    for plugin in dict.fromkeys((own, *more, *registry().plugins.values())):
        for name in _FIRST_BOTS if plugin is own and not own.problem else plugin.bots:
            first = owners.setdefault(name, plugin)
            if first is not plugin:
                message = (
                    f"the plugins {plugin.name} and {first.name} both have a bot called {name}"
                )
                clashes.append(
                    plugin.warning("plugin-clash", f"{message}. The name means {first.name}'s")
                )
    return own.bots | {name: plugin.bots[name] for name, plugin in owners.items()}, clashes


def installed_bots(game: Game | None = None) -> dict[str, Callable[..., Any]]:
    """With a game, also its plans and the bots of a plugin.py that was allowed to run beside it."""
    bots = _gather_bots(rulebook_of(game).plugins if game else ())[0]
    return bots | plan_bots(game) if game and PLAN not in bots else bots


def plugin_problems() -> list[Diagnostic]:
    return registry().problems + _gather_bots()[1]
