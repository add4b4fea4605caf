"""`rulekit resume`"""

from collections import deque
from pathlib import Path

import click

from rulekit.api import Mark, State, marked, read_record
from rulekit.api.seating import as_it_stands, named
from rulekit.cli.common import allow_code_option, record_argument, warn
from rulekit.cli.terminal.saver import Saver
from rulekit.cli.terminal.seats import Seats, pace_option, parse_seats, seats_option, usual_seats
from rulekit.cli.terminal.session import MOST_UNDOS, Session
from rulekit.model.diagnostics import UsageError
from rulekit.model.wording import counted


@click.command("resume")
@record_argument
@seats_option
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Go on in a new file, and leave this one as it is.",
)
@pace_option
@allow_code_option
def command(
    file: Path, seats: str | None, save: Path | None, pace: float, allow_code: bool
) -> None:
    """Go on with a saved game.

    The same players take their seats, and FILE goes on recording every move.
    """
    record = read_record(file, allow_code=allow_code)
    warn(record.warnings)
    states = record.states()
    state = next(states)
    specs = (record.seats or usual_seats(state.players)) if seats is None else parse_seats(seats)
    if len(specs) != state.players:
        players = counted(state.players, "player")
        raise UsageError(f"this game has {players}, so --seats must name {state.players}")
    seated = Seats(specs, record.game, record.names)
    specs = seated.specs

    earlier: deque[State] = deque(maxlen=MOST_UNDOS)
    for following in states:
        if seated.next_to_move(state) in seated.people:
            earlier.append(state)
        state = following

    state = as_it_stands(state)
    for seat, (before, now) in enumerate(zip(record.seats, specs, strict=False)):
        if before != now and not state.over:
            state = marked(state, Mark("takeover", seat, by=now))
    state = named(state, seated.names)
    saver = Saver(specs)
    if save or not state.over:
        saver.save_as(save or file, state, replace=save is None or save == file)
    session = Session(state, seated, saver, pace, allow_code, earlier)
    session.run(f"Resumed after {counted(state.move_count, 'move')}.")
