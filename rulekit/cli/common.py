"""What commands share: the options that name a game, and warnings.

A command need not catch `RuleError` or `UsageError`: `app` reports them, with status 1 and 2.
"""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from rulekit.model.diagnostics import Diagnostic, UsageError

if TYPE_CHECKING:
    from rulekit.api import Game

_Command = TypeVar("_Command", bound=Callable[..., Any])

record_argument = click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
allow_code_option = click.option(
    "--allow-code", is_flag=True, help="Run a plugin.py that lies beside the rule file."
)
variant_option = click.option(
    "--variant", "variants", multiple=True, metavar="NAME", help="Apply a variant. Repeatable."
)
set_option = click.option(
    "--set",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    help="Set an option, or a cell as in Hex.cost=6. Repeatable.",
)


def game_options(command: _Command) -> _Command:
    """Adds GAME, --variant, --set and --allow-code: the four parameters of `load_game`."""
    named = click.argument("source", metavar="GAME")
    return named(variant_option(set_option(allow_code_option(command))))


def load_game(
    source: str, variants: Iterable[str], settings: Iterable[str], allow_code: bool
) -> "Game":
    from rulekit.api import load, sheet_advice  # Not needed for --version or a mistyped command.

    options = parse_settings(settings)
    game = load(source, variants=list(variants), options=options, allow_code=allow_code)
    # Once for a command, however many sides of a comparison share the sheet.
    told: set[str] = click.get_current_context().meta.setdefault("advice", set())
    news = [found for found in sheet_advice(game) if str(found) not in told]
    told.update(map(str, news))
    warn(news)
    return game


def parse_settings(settings: Iterable[str]) -> dict[str, str]:
    options = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.partition("="))
        if not (name and value):
            raise UsageError(f'--set takes NAME=VALUE, not "{setting}"')
        options[name] = value
    return options


def warn(diagnostics: Iterable[Diagnostic]) -> None:
    for diagnostic in diagnostics:
        click.echo(str(diagnostic), err=True)
