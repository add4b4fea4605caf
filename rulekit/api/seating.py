"""What a match's history says of those who play it, and how it looks when they break it off."""

from collections.abc import Sequence

from rulekit.api.state import State, history_of, note_seats, table_of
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
    table.observer.sheet = sheet
    table.over, table.ask = True, None
    table.waiting.clear()
    table.winners[:] = winners
    table.scores[:] = [sum(row[seat] for row in sheet.values()) for seat in range(state.players)]
    return twin
