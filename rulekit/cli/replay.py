"""`rulekit replay`"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

import click

from rulekit.api import State, latest_marks, read_record
from rulekit.api.seating import as_it_stands
from rulekit.cli.common import allow_code_option, record_argument, warn
from rulekit.cli.drawing.lines import paragraph, plain
from rulekit.cli.terminal.display import Display
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.seats import HUMAN
from rulekit.model.diagnostics import UsageError
from rulekit.model.layout import seat_name
from rulekit.model.wording import counted

_KEYS = "Enter steps on. Also: back, a move's number, end, quit."


@click.command("replay")
@record_argument
@click.option("--seat", metavar="SEAT", help="Watch as this seat, such as P1, not as a spectator.")
@allow_code_option
def command(file: Path, seat: str | None, allow_code: bool) -> None:
    """Step through a saved game.

    Without a terminal, it prints the whole game and the last position.
    """
    record = read_record(file, allow_code=allow_code)
    warn(record.warnings)
    # Read to the end first, so that a faulty record is refused before anything is shown.
    last = as_it_stands(record.final())
    names = record.seats or [""] * last.players
    watching = [] if seat is None else [_seat(seat, last, names)]
    screen = Screen()
    if record.names:
        names = [name or seated for name, seated in zip(record.names, names, strict=True)]
    display = Display(screen, record.game, names, watching, 0, record.names)
    display.tempo = float(screen.keys.timed)
    with screen.opened():
        screen.log([plain(record.game.name, "bold")])
        try:
            if screen.keys.timed:
                with suppress(EOFError):
                    _step_through(list(record.states(filmed=True)), display)
            else:
                _print_all(record.states(), last, display)
        finally:
            screen.erase()


def _seat(text: str, state: State, names: Sequence[str]) -> int:
    seats = {seat_name(seat): seat for seat in range(state.players)}
    seat = seats.get("P" + text.upper().removeprefix("P"))
    if seat is None:
        raise UsageError(f'there is no seat "{text}": this game has P1 to P{state.players}')
    people = [number for number, name in enumerate(names) if name == HUMAN]
    if not state.over and people and people != [seat]:
        raise UsageError(f"this game is not over, so {seat_name(seat)}'s view is still secret")
    return seat


def _tell(state: State, display: Display) -> None:
    display.tell(state)
    for mark in latest_marks(state):
        told = {
            "undo": f"takes back {counted(mark.moves or 0, 'move')}",
            "resign": "resigns",
            "takeover": f"is now played by {mark.by}",
        }[mark.kind]
        display.screen.log([display.name(mark.seat) + plain(f" {told}.", "bold")])


def _print_all(states: Iterable[State], last: State, display: Display) -> None:
    for state in states:
        _tell(state, display)
        display.glimpses = []
    _finish(last, display)


def _finish(last: State, display: Display) -> None:
    if last.over:
        display.ending(last)
    else:
        note = f"The record stops here, after {counted(last.move_count, 'move')}."
        display.screen.log([*display.table(last), plain(note)])


def _step_through(states: Sequence[State], display: Display) -> None:
    at, end = 0, len(states) - 1
    while True:
        _tell(states[at], display)
        display.flash(states[at])
        if at == end:
            _finish(as_it_stands(states[at]), display)
            return
        keys = paragraph(_KEYS, display.width, "dim")
        line = display.screen.ask(display.table(states[at]), keys, plain(f"move {at} of {end}> "))
        word = (line or "").strip().casefold()
        if word in ("q", "quit", "exit"):
            return
        if not word:
            at += 1
            continue
        jumps = {"b": at - 1, "back": at - 1, "e": end, "end": end}
        goal = max(0, min(int(word) if word.isdecimal() else jumps.get(word, at), end))
        if goal != at:
            at = goal
            display.skip_to(states[max(at - 1, 0)])
            display.screen.log([plain(f"Move {at}:" if at else "The start.", "bold")])
