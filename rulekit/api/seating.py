"""What a match's history says of those who play it, and how it looks when they break it off."""

from collections.abc import Sequence
from contextlib import suppress

from rulekit.api.state import State, history_of, latest_marks, note_seats, table_of, table_to_read
from rulekit.engine import views
from rulekit.model.diagnostics import UsageError
from rulekit.model.functions import Fault


def names_of(state: State) -> list[str]:
    """By seat, with "" for one that has none."""
    try:
        return list(history_of(state).names) or [""] * state.players
    except UsageError:
        return [""] * state.players


def named(state: State, names: Sequence[str], seats: Sequence[str] = ()) -> State:
    """`seats` says who sat in each at the start, and counts if the history does not."""
    twin = state.copy()
    note_seats(twin, history_of(state).seats or seats, list(names) if any(names) else [])
    return twin


def broken_off(state: State, winners: Sequence[int]) -> State:
    """The match as if it had ended here, with the points so far. Its record is the same."""
    twin = state.copy()
    table = table_of(twin)
    try:
        sheet = views.sheet(table)
    except Fault:  # A row may make sense only at the end that the rules foresee.
        sheet = {}
    assert table.observer is not None
    table.observer.sheet, table.observer.sealed_texts = sheet, {}
    table.over, table.ask = True, None
    table.waiting.clear()
    table.winners[:] = winners
    table.scores[:] = [sum(row[seat] for row in sheet.values()) for seat in range(state.players)]
    return twin


def heirs(state: State, leaver: int) -> list[int]:
    """Who wins if this seat gives up: the one rival or team of rivals that is left, if any."""
    table = table_to_read(state)
    gone = {leaver, *(mark.seat for mark in history_of(state).marks if mark.kind == "resign")}
    left = [seat for seat in table.players if seat not in gone]
    sides = [[seat] for seat in range(state.players)]
    with suppress(Fault):
        sides = [*views.teams(table).values(), *sides]
    if not left or any(leaver in side and set(side) & set(left) for side in sides):
        return []
    return left if any(set(left) <= set(side) for side in sides) else []


def given_up_by(state: State) -> int | None:
    """A game that goes on after a resignation has a takeover next."""
    return next((mark.seat for mark in latest_marks(state)[-1:] if mark.kind == "resign"), None)


def as_it_stands(state: State) -> State:
    """Broken off, if it has been given up."""
    leaver = given_up_by(state)
    return state if leaver is None or state.over else broken_off(state, heirs(state, leaver))
