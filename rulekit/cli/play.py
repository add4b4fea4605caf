"""`rulekit play`"""

from pathlib import Path

import click

from rulekit.api import filmed_start
from rulekit.api.seating import named
from rulekit.cli.common import game_options, load_game
from rulekit.cli.terminal.saver import Saver
from rulekit.cli.terminal.seats import (
    Seats,
    pace_option,
    parse_seats,
    seats_option,
    usual_players,
    usual_seats,
)
from rulekit.cli.terminal.session import Session


@click.command("play")
@game_options
@seats_option
@click.option("--seed", type=int, help="Fixes the shuffles, the dice and the bots' choices.")
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Record every move in a new file.",
)
@pace_option
def command(
    source: str,
    variants: tuple[str, ...],
    settings: tuple[str, ...],
    allow_code: bool,
    seats: str | None,
    seed: int | None,
    save: Path | None,
    pace: float,
) -> None:
    """Play a game against bots or friends.

    GAME is a name from the list command, a rule file, or a folder that holds game.yaml.
    Without --seats, you sit first and the others are normal bots. There are also easy and hard.
    """
    game = load_game(source, variants, settings, allow_code)
    specs = usual_seats(usual_players(game)) if seats is None else parse_seats(seats)
    seated = Seats(specs, game)
    state = named(filmed_start(game, len(seated.specs), seed), seated.names)
    saver = Saver(seated.specs)
    if save:
        saver.save_as(save, state)
    Session(state, seated, saver, pace, allow_code).run(game.about)
