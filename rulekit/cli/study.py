"""The way from a command's options to a plan, and from its games to a report."""

import json
import os
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, NoReturn, TypeVar

import click
from rich import progress
from rich.console import Console

from rulekit.analysis.study.batches import FaultyGame
from rulekit.analysis.study.plan import Plan, Side
from rulekit.analysis.study.runs import Stop, run_study
from rulekit.analysis.study.workers import Workers, on_cluster, on_this_machine, usable_cores
from rulekit.api import Game, program_for, seats_for
from rulekit.api.integers import chosen_seed
from rulekit.bots import BotError, seat_bot
from rulekit.cli.common import load_game
from rulekit.cli.exit_status import INTERRUPTED
from rulekit.cli.study_options import USUAL_MAX_MOVES
from rulekit.cli.terminal.seats import parse_seats
from rulekit.model.diagnostics import RuleError, UsageError
from rulekit.model.wording import printable
from rulekit.system.shell import command_line
from rulekit.system.storage import write_whole

if TYPE_CHECKING:
    from rulekit.analysis.study.outline import Outline
    from rulekit.analysis.study.results import Results

_Results = TypeVar("_Results")
# A seed that is drawn must be easy to type again.
_DRAWN_SEEDS = 1_000_000


class Rules(NamedTuple):
    """A side as the command line names it."""

    source: str
    variants: tuple[str, ...]
    settings: tuple[str, ...]
    allow_code: bool

    def load(self) -> Game:
        return load_game(*self)

    def label(self, name: str) -> str:
        changes = ", ".join((*self.variants, *self.settings))
        return f"{name} with {changes}" if changes else name

    def words(self) -> list[str]:
        words = [self.source, *["--allow-code"] * self.allow_code]
        for option, values in (("--variant", self.variants), ("--set", self.settings)):
            words += [word for value in values for word in (option, value)]
        return words


@dataclass(frozen=True)
class Study:
    games: int
    seats: str
    players: int | None
    rotate: bool
    seed: int | None
    max_moves: int
    jobs: int | None
    cluster: str | None
    form: str
    report: Path | None

    def __post_init__(self) -> None:
        if self.cluster is not None and (self.jobs or not self.cluster.strip()):
            raise UsageError("--cluster takes a scheduler's address, and no --jobs.")
        if self.report is None:
            return
        # Found now, not after an hour of games. The ending keeps a slip from replacing a rule file.
        if self.report.suffix.lower() not in (".html", ".htm"):
            raise UsageError(f"--report takes a name that ends in .html, not {self.report}")
        if not (self.report.parent.is_dir() and os.access(self.report.parent, os.W_OK)):
            raise UsageError(f"cannot write {self.report}: its folder is missing or read-only")

    def _seats(self, games: Sequence[Game]) -> tuple[str, ...]:
        specs = parse_seats(self.seats)
        if len(specs) > 1 and self.players not in (None, len(specs)):
            raise UsageError(f"--seats names {len(specs)} seats, but --players is {self.players}.")
        if len(specs) > 1:
            return tuple(specs)
        fewest = max(game.players[0] for game in games)
        usual = 2 if all(2 in game.players for game in games) else fewest
        return tuple(specs * seats_for(games[0], usual if self.players is None else self.players))

    def plan(self, sides: tuple[Side, ...]) -> Plan:
        seats = self._seats([side.game for side in sides])
        for side in sides:
            # Mistakes show before any worker starts, and forked workers inherit the programs.
            program_for(side.game, len(seats))
            for spec in dict.fromkeys(seats):
                try:
                    seat_bot(spec, side.game)
                except BotError as error:
                    raise click.ClickException(printable(str(error))) from None
        seed = secrets.randbelow(_DRAWN_SEEDS) if self.seed is None else chosen_seed(self.seed)
        return Plan(sides, seats, self.rotate, seed, self.games, self.max_moves)

    def place(self, games: int) -> AbstractContextManager[Workers]:
        jobs = min(self.jobs or usable_cores(), max(1, games))
        return on_cluster(self.cluster) if self.cluster else on_this_machine(jobs)

    def carry_out(self, plan: Plan, rules: Sequence[Rules]) -> None:
        with progress_bar(plan.games) as advance:
            run = run_study(plan, self.place(plan.games), lambda done: advance(done, plan.games))
        if isinstance(fault := run.stopped_by, FaultyGame):
            fail(fault, _repeating(plan, rules[fault.side], fault.number))
        if run.games:
            # SciPy is slow to import, and of no use to workers or to --help.
            from rulekit.analysis.study.data import as_data
            from rulekit.analysis.study.outline import outline_of
            from rulekit.analysis.study.results import results_of

            self.show(results_of(plan, run.tallies), as_data, outline_of, _as_page)
        end_early(run.stopped_by, f"{run.games:,} of {plan.games:,} games")

    def show(
        self,
        results: _Results,
        as_data: Callable[[_Results], object],
        outline_of: Callable[[_Results], "Outline"],
        as_page: Callable[[_Results], str],
    ) -> None:
        from rulekit.cli.study_text import as_text

        as_json = self.form == "json"
        click.echo(
            json.dumps(as_data(results), indent=2) if as_json else as_text(outline_of(results))
        )
        if self.report:
            try:
                write_whole(self.report, as_page(results).encode(errors="replace"))
            except OSError as error:
                cause = f"cannot write the report {self.report}: {error.strerror}"
                raise click.ClickException(printable(cause)) from None
            click.echo(printable(f"The report is in {self.report}"), err=True)


def _as_page(results: "Results") -> str:
    from rulekit.analysis.study.page import as_page  # Matplotlib is slow to import.

    return as_page(results)


def end_early(stopped_by: Stop, played: str) -> None:
    """Exits with the cause, if there is one."""
    if isinstance(stopped_by, KeyboardInterrupt):
        click.echo(f"Interrupted after {played}.", err=True)
        raise click.exceptions.Exit(INTERRUPTED)
    if stopped_by:
        raise click.ClickException("\n".join(map(printable, str(stopped_by).splitlines())))


def seating_words(plan: Plan) -> list[str]:
    """The options that give the same games again."""
    words = ["--seats", ",".join(plan.seats)]
    words += ["--players", "1"] * (plan.players == 1) + ["--rotate"] * plan.rotate
    words += ["--max-moves", str(plan.max_moves)] * (plan.max_moves != USUAL_MAX_MOVES)
    return [*words, "--seed", str(plan.seed)]


def _repeating(plan: Plan, rules: Rules, number: int) -> str:
    """The command that plays this one game again, and saves it."""
    saving = "--only", str(number), "--save", f"game-{number}.jsonl"
    return command_line("simulate", *rules.words(), *seating_words(plan), *saving)


def fail(fault: FaultyGame, recipe: str) -> NoReturn:
    if isinstance(fault.cause, tuple):
        raise RuleError(replace(found, reproduce=recipe) for found in fault.cause)
    raise click.ClickException(f"{printable(fault.cause)}\n  To see it happen: {printable(recipe)}")


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[int, int], None]]:
    """It is told how many games are done, and how many there will be."""
    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TextColumn("games"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        disable=not sys.stderr.isatty(),
        transient=True,
        # No thread of its own, since workers are forked from this process.
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", total=games)
    if bar.disable:
        yield lambda done, total: None
        return
    with bar:
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
