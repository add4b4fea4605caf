"""`rulekit serve`"""

import math
from pathlib import Path

import click

from rulekit.cli.common import allow_code_option
from rulekit.web import limits


@click.command("serve")
@click.argument("games", nargs=-1, metavar="[GAME]...")
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. 0.0.0.0 lets in everyone on your network.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 takes any free port.",
)
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Where tables are kept. The default is a folder of your own for each port.",
)
@click.option(
    "--allow-host",
    "names",
    multiple=True,
    metavar="NAME",
    help="A further host name by which browsers reach this server. Repeatable.",
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 60),
    default=limits.USUAL_PACE,
    show_default=True,
    metavar="SECONDS",
    help="The least time that a bot takes for a move.",
)
@click.option(
    "--max-tables",
    type=click.IntRange(1, limits.TABLES_KEPT),
    default=limits.TABLES_IN_PLAY,
    show_default=True,
    help="The most unfinished tables.",
)
@allow_code_option
def command(
    games: tuple[str, ...],
    host: str,
    port: int,
    data: Path | None,
    names: tuple[str, ...],
    pace: float,
    max_tables: int,
    allow_code: bool,
) -> None:
    """Play in a browser, with friends and bots.

    Each GAME is a name from the list command, a rule file, or a folder that holds game.yaml.
    Without any, every installed game is offered. Saving a rule file updates the page.
    """
    from rulekit.web.server import (
        Settings,
        serve,
    )  # Slow to import, and --help lists every command.

    if math.isnan(pace):
        raise click.BadParameter("nan is not a number of seconds.", param_hint="--pace")

    def folder(opened_port: int) -> Path:
        return data or Path(click.get_app_dir("rulekit"), "tables", str(opened_port))

    def announce(address: str, kept_in: Path) -> None:
        click.echo(f"Open {address}")
        click.echo(f"Tables are kept in {kept_in}. Ctrl-C stops the server.", err=True)

    serve(Settings(games, host, port, folder, names, pace, max_tables, allow_code), announce)
