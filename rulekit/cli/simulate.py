"""`rulekit simulate`"""

import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import click

from rulekit.analysis.study.measures import Gauge, outcome_of
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.trial_match import Match
from rulekit.bots import BotError
from rulekit.cli.common import game_options
from rulekit.cli.study import Rules, Study
from rulekit.cli.study_options import study_options
from rulekit.cli.terminal.saver import Saver
from rulekit.model.diagnostics import UsageError
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted, listed, printable
from rulekit.system.shell import command_line


@click.command("simulate")
@game_options
@study_options()
@click.option(
    "--only",
    type=click.IntRange(min=1),
    metavar="N",
    help="Play only the game with this number, counted from 1. It needs the run's --seed.",
)
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Record that game in a new file.",
)
def command(
    source: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    only: int | None,
    save: Path | None,
    **options: Any,
) -> None:
    """Let bots play many games, and say what stands out.

    GAME is a name from the list command, a rule file, or a folder that holds game.yaml.
    A seed gives the same figures with any number of jobs. Ctrl-C reports the games so far.
    """
    study, rules = Study(**options), Rules(source, variants, settings, allow_code)
    if only is None and save:
        raise UsageError("--save records one game, so it needs --only and that game's number.")
    if only and (study.seed is None or study.report):
        raise UsageError(
            "--only plays one game of a run, so it needs --seed and takes no --report."
        )
    with redirect_stdout(sys.stderr):
        game = rules.load()
        plan = study.plan((Side.of("A", rules.label(game.name), game),))
    if only is None:
        study.carry_out(plan, [rules])
        return
    with redirect_stdout(sys.stderr):
        match = _play_one(plan, only, save)
    click.echo(_as_json(match, only) if study.form == "json" else _as_text(match, only))


def _play_one(plan: Plan, number: int, save: Path | None) -> Match:
    """A game that fails is saved as far as it got."""
    game = plan.sides[0].game
    match = Match(plan, game, number)
    try:
        match.play(observed=True)
        Gauge(plan, game).read(match.account)  # Scoring it may be what failed in the run.
    except BotError as error:
        raise click.ClickException(printable(str(error))) from None
    finally:
        if save and match.state:
            Saver(match.seats).save_as(save, match.state)
            moves = counted(match.state.move_count, "move")
            watch = command_line("replay", save)
            click.echo(printable(f"Saved {moves}. To watch: {watch}"), err=True)
    return match


def _as_json(match: Match, number: int) -> str:
    outcome = match.table.outcome
    told = {
        "number": number,
        "seats": match.seats,
        "moves": match.table.move_count,
        "outcome": outcome_of(match.table).replace(" ", "_"),
        "winners": outcome.winners if outcome else [],
        "ending": outcome and outcome.ending,
        "scores": outcome and outcome.scores,
    }
    return json.dumps(told, indent=2)


def _as_text(match: Match, number: int) -> str:
    outcome, how = match.table.outcome, outcome_of(match.table)
    if outcome and outcome.winners:
        how += " by " + listed(f"{seat_name(n)} ({match.seats[n]})" for n in outcome.winners)
    return printable(f"Game {number} is {how} after {counted(match.table.move_count, 'move')}.")
