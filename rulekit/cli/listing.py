"""`rulekit list`"""

import click
from rich.text import Text

from rulekit.api import installed_games, summary
from rulekit.bots import plugin_problems
from rulekit.cli.common import warn
from rulekit.cli.drawing.lines import fitted, plain, wrapped
from rulekit.cli.output import Output
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.system.shell import program


@click.command("list")
def command() -> None:
    """List the installed games, and where each comes from."""
    rows = [("Game", "Players", "From", "Title")]
    faults: list[Diagnostic] = []
    for game in sorted(installed_games(), key=lambda game: game.name):
        try:
            title, players, _ = summary(game.path)
        except RuleError as error:
            title, players = "(cannot be read)", "?"
            faults += error.diagnostics
        rows.append((game.name, players, game.origin, title))

    output = Output()
    reaches = [max(plain(row[column]).cell_len for row in rows) + 2 for column in range(3)]
    lines = []
    for *cells, title in rows:
        head = Text().join(map(fitted, map(plain, cells), reaches))
        lines += wrapped(plain(title), output.width, head)
    lines[0].stylize("bold")
    output.print([*lines, Text(), plain(f"Next: {program()} show GAME, or play GAME", "dim")])
    warn([*faults, *plugin_problems()])
