"""`rulekit validate`"""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path

import click

from rulekit.cli import validate_formats as formats
from rulekit.cli.common import allow_code_option, load_game, set_option, variant_option
from rulekit.model.diagnostics import Diagnostic, RuleError, UsageError
from rulekit.model.wording import printable


@click.command("validate")
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="For people, for programs, as GitHub annotations, or for code scanning.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too. Advice never fails.")
@click.option(
    "--playouts",
    type=click.IntRange(min=0),
    metavar="N",
    help="Random games in each setting, or 0 for none. The default is a budget of moves.",
)
@allow_code_option
@click.option("--only-games", is_flag=True, help="Pass over named files that are not games.")
@click.option("--seed", type=int, help="Play only this random game, and show its moves.")
@click.option("--players", type=int, metavar="N", help="The number of players in that game.")
@variant_option
@set_option
def command(
    paths: tuple[str, ...],
    form: str,
    strict: bool,
    playouts: int | None,
    allow_code: bool,
    only_games: bool,
    seed: int | None,
    players: int | None,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
) -> None:
    """Check games for mistakes: read them, run their tests and play them.

    PATH is a rule file, a folder to search, or a name from the list command.
    Every variant and player count is checked, and each option at its extremes.
    --players, --variant and --set go with --seed, as in the command that a finding gives.
    """
    story: list[str] = []
    results: Iterator[list[Diagnostic]]
    if seed is None:
        if variants or settings or players is not None:
            raise UsageError(
                "--players, --variant and --set need --seed. Without it all are tried."
            )
        from rulekit.analysis.discovery import games_at

        games = list(games_at(paths, only_games))
        results = (_validated(game, playouts, allow_code) for game in games)
        count = sum(isinstance(game, str) for game in games)
    elif len(paths) > 1 or playouts is not None:
        raise UsageError("--seed plays one game, so it takes one PATH and no --playouts.")
    else:
        story, faults = _retold(paths[0], variants, settings, allow_code, players, seed)
        results, count = iter([faults]), 1

    found: dict[str, Diagnostic] = {}
    if story and form == "text":
        click.echo("\n".join(map(printable, story)) + "\n")
    for diagnostics in results:
        # Overlays share their base's mistakes.
        news = {f"{d.span} {d.code} {d.message}": d for d in diagnostics}
        for key, diagnostic in news.items():
            if found.setdefault(key, diagnostic) is diagnostic and form in ("text", "github"):
                write = formats.as_text if form == "text" else formats.as_annotation
                click.echo(write(diagnostic))
    everything = list(found.values())
    if form in ("github", "sarif") and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        _append_summary(Path(path), formats.as_step_summary(count, everything))
    if form == "sarif":
        from rulekit.cli.sarif import as_sarif

        click.echo(as_sarif(everything))
    elif form == "json":
        click.echo(formats.as_json(everything, count, story))
    else:
        click.echo(formats.summary(count, everything))
        if seed is not None:
            click.echo("Only this one game was played. Without --seed, the tests run too.")
    failing = ("error", "warning") if strict else ("error",)
    if any(diagnostic.severity in failing for diagnostic in everything):
        raise click.exceptions.Exit(1)


def _append_summary(path: Path, text: str) -> None:
    """The findings are printed anyway, so a summary that cannot be written fails nothing."""
    try:
        with path.open("a", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except OSError as error:
        cause = f"warning: the step's summary cannot be written to {path}: {error.strerror}"
        click.echo(printable(cause), err=True)


def _validated(game: str | Diagnostic, playouts: int | None, allow_code: bool) -> list[Diagnostic]:
    from rulekit.analysis import validate_game

    if isinstance(game, Diagnostic):
        return [game]
    # What a plugin prints must not get into the results.
    with redirect_stdout(sys.stderr):
        return validate_game(game, playouts, allow_code)


def _retold(
    source: str,
    variants: Sequence[str],
    settings: Sequence[str],
    allow_code: bool,
    players: int | None,
    seed: int,
) -> tuple[list[str], list[Diagnostic]]:
    from rulekit.analysis.narration import retell

    try:
        with redirect_stdout(sys.stderr):
            return retell(load_game(source, variants, settings, allow_code), players, seed)
    except RuleError as error:
        return [], list(error.diagnostics)
