"""`rulekit weigh`"""

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from rulekit.analysis.study.batches import FaultyGame
from rulekit.analysis.study.plan import MOST_SIDES, Plan, Side
from rulekit.analysis.weighing.restriction import Thing
from rulekit.analysis.weighing.rounds import Weighing, run_weighing
from rulekit.analysis.weighing.schedule import Limits
from rulekit.analysis.weighing.things import blank_sheets
from rulekit.cli.common import game_options
from rulekit.cli.study import Rules, Study, end_early, fail, progress_bar, seating_words
from rulekit.cli.study_options import USUAL_GAMES, study_options, sweep_option, swept
from rulekit.model.diagnostics import UsageError
from rulekit.system.shell import command_line

_USUAL_SEATS = "mcts:iterations=30:practice=600"
# Counted in moves and not in seconds, so that a seed gives the same result on any machine.
_USUAL_EFFORT = 24_000_000
_GAMES_HELP = "The most games for each thing. By default 1,000, within a limit on the whole run."


@click.command("weigh")
@game_options
@study_options(seats=_USUAL_SEATS, games=None, games_help=_GAMES_HELP)
@click.option("--only", metavar="LABEL,...", help="Weigh only these pieces and actions.")
@sweep_option
def command(
    source: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    only: str | None,
    sweep: str | None,
    games: int | None,
    **options: Any,
) -> None:
    """Measure what each kind of piece and each action is worth.

    One seat at a time may not choose it while it has another move. The wins that this costs the
    seat are its worth. A seed gives the same figures with any number of jobs. Ctrl-C reports the
    games so far.
    """
    study, rules = (
        Study(games or USUAL_GAMES, **options),
        Rules(source, variants, settings, allow_code),
    )
    tags = [] if sweep is None else swept(sweep)
    if len(tags) > MOST_SIDES:
        raise UsageError(f"--sweep takes at most {MOST_SIDES} values.")
    with redirect_stdout(sys.stderr):
        plan = study.plan(tuple(_side(rules, tag) for tag in tags or [""]))
        # A sweep of a cell, as in Hex.cost=3, is about that piece.
        focus = Thing("piece", tags[0].partition("=")[0].rpartition(".")[0]) if tags else None
        weighing = Weighing(plan, _limits(plan, games), blank_sheets(plan, only), focus)
    with progress_bar(weighing.most_games) as advance:
        weighing = run_weighing(weighing, study.place(weighing.most_games), advance)
    if isinstance(weighing.stopped_by, FaultyGame):
        words = [*rules.words(), *seating_words(plan)]
        for option, value in (("--only", only), ("--sweep", sweep), ("--games", games)):
            words += [option, str(value)] * (value is not None)
        fail(weighing.stopped_by, command_line("weigh", *words))
    if weighing.games or not weighing.stopped_by:
        # SciPy is slow to import, and of no use to workers or to --help.
        from rulekit.analysis.weighing import report

        study.show(weighing, report.as_data, report.outline_of, report.as_page)
    end_early(weighing.stopped_by, f"{weighing.games:,} games")


def _side(rules: Rules, setting: str) -> Side:
    rules = rules._replace(settings=(*rules.settings, setting)) if setting else rules
    game = rules.load()
    return Side.of(setting or "A", rules.label(game.name), game)


def _limits(plan: Plan, games: int | None) -> Limits:
    limits = Limits(max(1, plan.games // plan.players))
    return limits if games else limits._replace(effort=_USUAL_EFFORT)
