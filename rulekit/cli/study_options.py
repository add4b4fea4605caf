"""The options that `simulate`, `compare` and `weigh` share."""

import re
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import click

from rulekit.analysis.study.plan import MOST_SIDES
from rulekit.model.diagnostics import UsageError

_Command = TypeVar("_Command", bound=Callable[..., Any])
_RANGE = re.compile(r"(-?\d{1,15})\s*\.\.\s*(-?\d{1,15})")
USUAL_GAMES = 1000
USUAL_MAX_MOVES = 10_000
_MOST_JOBS = 1024

_OPTIONS = (
    click.option("--players", type=int, metavar="N", help="How many seats a single name fills."),
    click.option("--rotate", is_flag=True, help="Move each bot one seat on after every game."),
    click.option("--seed", type=int, help="Fixes every game. The default is drawn, and shown."),
    click.option(
        "--max-moves",
        type=click.IntRange(min=1),
        default=USUAL_MAX_MOVES,
        show_default=True,
        metavar="N",
        help="A game that goes on longer counts as unfinished.",
    ),
    click.option(
        "--jobs",
        type=click.IntRange(1, _MOST_JOBS),
        metavar="N",
        help="How many processes play. The default is one for each core.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler's workers."),
    click.option(
        "--format",
        "form",
        type=click.Choice(["text", "json"]),
        default="text",
        help="For people or for programs.",
    ),
    click.option(
        "--report",
        type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
        metavar="FILE.html",
        help="Also write a page with plots.",
    ),
)


sweep_option = click.option(
    "--sweep",
    metavar="NAME=VALUES",
    help="Compare the values of an option or a cell, as in size=5,7,9 or Hex.cost=3..7.",
)


def study_options(
    seats: str = "random",
    games: int | None = USUAL_GAMES,
    games_help: str = "How many games to play.",
) -> Callable[[_Command], _Command]:
    """Adds the options that `Study` takes, with these defaults."""
    own = (
        click.option(
            "--games",
            type=click.IntRange(min=1),
            default=games,
            show_default=True,
            metavar="N",
            help=games_help,
        ),
        click.option(
            "--seats",
            default=seats,
            show_default=True,
            metavar="LIST",
            help="The bot in each seat, such as greedy,random. A single name fills every seat.",
        ),
    )

    def add(command: _Command) -> _Command:
        for option in reversed(own + _OPTIONS):
            command = option(command)
        return command

    return add


def swept(sweep: str) -> list[str]:
    """A NAME=VALUE for each value."""
    name, _, listing = (part.strip() for part in sweep.partition("="))
    values: list[str] = []
    for item in (item.strip() for item in listing.split(",")):
        if not (name and item):
            raise UsageError(f'--sweep takes NAME=1..4 or NAME=a,b,c, not "{sweep}"')
        if found := _RANGE.fullmatch(item):
            first, last = int(found[1]), int(found[2])
            step = 1 if first <= last else -1
            values += map(str, islice(range(first, last + step, step), MOST_SIDES + 1))
        else:
            values.append(item)
    return [f"{name}={value}" for value in dict.fromkeys(values)]
