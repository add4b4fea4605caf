"""Runs the checks that plugins add to validation."""

from collections.abc import Iterator

from rulekit.api.game import Game, rulebook_of
from rulekit.api.watchers import plugins_with
from rulekit.model.diagnostics import Diagnostic
from rulekit.plugins.guarded_calls import Faulty, describe_exception
from rulekit.plugins.plugin import several

_HOOK = "rulekit_checks"


def plugin_checks(game: Game) -> Iterator[Diagnostic]:
    """A plugin names no place, so each finding points at the start of the game."""
    span = rulebook_of(game).files.span
    for plugin in plugins_with(rulebook_of(game), _HOOK):
        try:
            for sentence in several(plugin.call(_HOOK, game=game)):
                if not isinstance(sentence, str):
                    raise Faulty(f"it gave a Python {type(sentence).__name__}, not a sentence")
                advice = f"This check comes from the plugin {plugin.name}."
                yield Diagnostic("plugin-check", sentence, span, advice)
        except (Exception, SystemExit) as error:
            message = f"the plugin {plugin.name} failed in {_HOOK}: {describe_exception(error)}"
            # A broken plugin fails only the games that list it.
            listed = plugin in rulebook_of(game).plugins
            yield Diagnostic("plugin-error", message, span, "", "error" if listed else "warning")
