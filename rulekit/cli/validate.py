"""`rulekit validate`"""

import click

from rulekit.cli import validate_formats as formats
from rulekit.cli.common import allow_code_option
from rulekit.model.diagnostics import Diagnostic


@click.command("validate")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option("--format", "form", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--playouts", type=click.IntRange(min=0), metavar="N")
@allow_code_option
def command(
    paths: tuple[str, ...], form: str, strict: bool, playouts: int | None, allow_code: bool
) -> None:
    """Check games for mistakes."""
    from rulekit.analysis import validate_game
    from rulekit.analysis.search import games_at

    found: list[Diagnostic] = []
    games = list(games_at(paths))
    for game in games:
        found += (
            [game] if isinstance(game, Diagnostic) else validate_game(game, playouts, allow_code)
        )
    if form == "json":
        click.echo(formats.as_json(found))
    else:
        for each in found:
            click.echo(formats.as_text(each) if form == "text" else formats.as_annotation(each))
        click.echo(formats.summary(len(games), found))
    raise click.exceptions.Exit(any(strict or each.severity == "error" for each in found))
