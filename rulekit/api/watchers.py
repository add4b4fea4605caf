"""Hands events to the plugins that observe them."""

import sys

from rulekit.api.rulebook import Rulebook
from rulekit.engine import events
from rulekit.engine.notation.phrases import Words
from rulekit.plugins.guarded_calls import describe_exception
from rulekit.plugins.plugin import Plugin
from rulekit.plugins.registry import registry
from rulekit.runtime.table import Table

_HOOK = "rulekit_event"


def plugins_with(rulebook: Rulebook, hook: str) -> list[Plugin]:
    plugins = {**registry().plugins, **{plugin.name: plugin for plugin in rulebook.plugins}}
    return [plugin for plugin in plugins.values() if plugin.implements(hook)]


class Watchers:
    """The plugins that observe one game's matches, looked up when the first match starts."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._plugins: list[Plugin] | None = None
        self.are_none = False

    def tell(self, game: object, table: Table, before: events.Log) -> None:
        """An observer that raises is named once, and then hears no more of this game."""
        if self._plugins is None:
            self._plugins = plugins_with(self._rulebook, _HOOK)
            self.are_none = not self._plugins
        if not self._plugins or table.observer is None:
            return
        news = events.Log(recent=tuple(table.observer.log.since(before)))
        for plugin in self._plugins[:]:
            try:
                for event in events.tell(news, Words(table.layout, None), 0):
                    plugin.call(_HOOK, game=game, event=event)
            except (Exception, SystemExit) as error:
                self._plugins.remove(plugin)
                cause = describe_exception(error)
                message = f"the plugin {plugin.name} failed in {_HOOK}: {cause}"
                print(plugin.warning("plugin-error", message), file=sys.stderr)
