"""Hands events to the plugins that observe them."""

import sys
from typing import TYPE_CHECKING

from rulekit.engine import events
from rulekit.engine.notation.phrases import Words
from rulekit.engine.table import Table
from rulekit.plugins.guarded_calls import describe_exception
from rulekit.plugins.plugin import Plugin
from rulekit.plugins.registry import registry

if TYPE_CHECKING:
    from rulekit.api.game import Game

_HOOK = "rulekit_event"


def plugins_with(game: "Game", hook: str) -> list[Plugin]:
    plugins = {**registry().plugins, **{plugin.name: plugin for plugin in game._rulebook.plugins}}
    return [plugin for plugin in plugins.values() if plugin.implements(hook)]


def tell_watchers(game: "Game", table: Table, before: events.Log) -> None:
    """An observer that raises is named once, and then hears no more of this game."""
    if game._watchers is None:
        game._watchers = plugins_with(game, _HOOK)
    if not game._watchers or table.observer is None:
        return
    news = events.Log(recent=tuple(table.observer.log.since(before)))
    for plugin in game._watchers[:]:
        try:
            for event in events.tell(news, Words(table.layout, None), 0):
                plugin.call(_HOOK, game=game, event=event)
        except (Exception, SystemExit) as error:
            game._watchers.remove(plugin)
            message = f"the plugin {plugin.name} failed in {_HOOK}: {describe_exception(error)}"
            print(plugin.warning("plugin-error", message), file=sys.stderr)
