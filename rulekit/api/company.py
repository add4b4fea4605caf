"""What people who share a table need to know of each other's sight, and a change of mind."""

from collections.abc import Sequence
from functools import reduce
from itertools import islice

from rulekit.api.history import Step
from rulekit.api.state import (
    State,
    history_of,
    moves_if_few,
    rewrite_history,
    table_of,
    table_to_read,
    understand,
)
from rulekit.engine import driver
from rulekit.engine.answers import encode_answer
from rulekit.engine.chance import RecordedChance
from rulekit.engine.events import Event, Log
from rulekit.engine.forced_moves import is_plainly_forced
from rulekit.engine.knowledge import sight
from rulekit.engine.knowledge.sight import glimpses_in
from rulekit.engine.notation.move_parser import pick_blindly
from rulekit.engine.notation.moves import Move
from rulekit.engine.observer import observer_of
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.functions import Fault
from rulekit.model.layout import seat_name
from rulekit.runtime.table import Table

_OWN = {"seat": None, "prompt": None}


def unsealed(state: State, seat: int) -> State:
    """A copy in which the seat is asked again. It is only to look at: `resealed` makes the move."""
    twin = state.copy()
    table = table_of(twin)
    if table.ask is None or not table.sealed[seat]:
        raise IllegalMove(f"{seat_name(seat)} has no sealed move that could still be changed.")
    table.sealed[seat].clear()
    table.waiting[:] = sorted([*table.waiting, seat])
    texts = observer_of(table).sealed_texts
    observer_of(table).sealed_texts = {
        other: text for other, text in texts.items() if other != seat
    }
    return twin


def resealed(state: State, seat: int, move: Move | str) -> State:
    """The match as if the seat had sealed this move in the first place. Raises IllegalMove."""
    asked, history = unsealed(state, seat), history_of(state)
    table, lines = table_of(asked), history.lines.items()
    steps = [at for at, line in enumerate(lines) if isinstance(line, Step)]
    number = max(n for n, at in enumerate(steps, 1) if lines[at].seat == seat)
    table.chance = chance = RecordedChance(state.seed, number)
    try:
        answer, text = understand(asked, seat, move)
        picked = pick_blindly(table, seat, answer)
    except Fault as fault:
        raise driver.rule_error(fault, table.program.span) from None
    twin = state.copy()
    table = table_of(twin)
    table.sealed[seat][:] = encode_answer(table, picked)
    observer_of(table).sealed_texts = {**observer_of(table).sealed_texts, seat: text}
    lines[steps[number - 1]] = Step(seat, text, tuple(chance.outcomes))
    rewrite_history(twin, history._replace(lines=reduce(Log.then, lines, Log())))
    return twin


def forced_move(state: State, seat: int) -> Move | None:
    """The seat's only move, if a spectator could tell that it has no other. Never in a race."""
    moves, table = moves_if_few(state, seat), table_to_read(state)
    if not moves or moves[1:] or (table.pending and table.pending.mode == "race"):
        return None
    return moves[0] if is_plainly_forced(table, seat) else None


def see_alike(state: State, seats: Sequence[int]) -> bool:
    """Whether these seats can share a screen: none has seen more, or is about to move in secret."""
    table = table_to_read(state)
    if len(seats) < 2:
        return True
    ask = table.pending
    is_secret = ask and (ask.mode == "together" or ask.offers[0].action.seen_by != "everyone")
    if is_secret and any(seat in table.waiting or table.sealed[seat] for seat in seats):
        return False
    if len({observer_of(table).unheard[seat] for seat in seats}) > 1:
        return False
    count = len(_last_move(table))
    heard = observer_of(table).told - observer_of(table).unheard[seats[0]]
    seen = [(state.view(s) | _OWN, state.events(s, max(0, heard - count))) for s in seats]
    return all(other == seen[0] for other in seen)


def _last_move(table: Table) -> list[Event]:
    found = []
    for event in observer_of(table).log.backwards():
        found.append(event)
        if event[0] == "sealed" or (event[0] == "play" and event[2][3] != "together"):
            break
    return found


def secrets_seen(earlier: State, later: State) -> list[int]:
    """The seats that have since seen what was hidden from them then, or how chance has fallen."""
    before, after = table_to_read(earlier), table_to_read(later)
    events = list(
        islice(
            observer_of(after).log.backwards(), observer_of(after).told - observer_of(before).told
        )
    )
    return [
        seat
        for seat in range(later.players)
        if any(_is_news(before, seat, event) for event in events if event[1] >> seat & 1)
    ]


def _is_news(before: Table, seat: int, event: Event) -> bool:
    kind, _, details = event
    if kind in ("tell", "hint") or (kind == "value" and details[3] >> seat & 1):
        return True
    if kind == "play" and details[3] == "together" and details[0] != seat:
        return True
    if kind == "shuffle":
        return any(sight.sees(before, seat, p) for place in details[0] for p in before.at[place])
    seen = [found.piece for found in glimpses_in(details) if found.viewers >> seat & 1]
    return bool(seen) if kind == "roll" else any(_was_unknown(before, seat, p) for p in seen)


def _was_unknown(table: Table, seat: int, piece: int) -> bool:
    """A piece that the seat saw go face down, and has followed since, is no secret from it."""
    if sight.sees(table, seat, piece):
        return False
    memory, fronts = observer_of(table).memories[seat], table.layout.fronts
    pieces = (
        table.at[table.where[piece]] if memory.is_jumbled(table, table.where[piece]) else [piece]
    )
    unseen = [other for other in pieces if not sight.sees(table, seat, other)]
    could_be = {fronts[member] for other in unseen for member in memory.groups[other]}
    return len(could_be) > 1 or piece in memory.unknown_dice
