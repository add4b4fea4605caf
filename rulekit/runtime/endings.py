"""Decides whether a game has ended, and who has won."""

from collections.abc import Sequence

from rulekit.runtime.program import Ending
from rulekit.runtime.queue import empty_queue
from rulekit.runtime.table import Table
from rulekit.runtime.values import nobody_on_turn


def check_endings(t: Table, mover: int) -> bool:
    """Ends the game by the first ending that holds for the mover."""
    for ending in t.program.endings:
        if ending.when and ending.when(t, mover):
            _end(t, ending, [mover])
            return True
    return False


def check_pooled_endings(t: Table, movers: Sequence[int]) -> bool:
    """The same for several movers, whose winners are pooled."""
    for ending in t.program.endings:
        if ending.when:
            meeting = [mover for mover in movers if ending.when(t, mover)]
            if meeting:
                _end(t, ending, meeting)
                return True
    return False


def end_game(t: Table) -> None:
    """For when the turns have run out, or a rule says so."""
    for ending in t.program.endings:
        if not ending.when:
            if ending.needs_player and t.turn is None:
                nobody_on_turn()
            _end(t, ending, [0 if t.turn is None else t.turn])
            return
    if not check_pooled_endings(t, t.players):
        _finish(t, None, None)


def _end(t: Table, ending: Ending, movers: Sequence[int]) -> None:
    if ending.close:
        ending.close(t, movers[0])
    if not ending.winners:
        _finish(t, ending.number, None)
        return
    winners, drawn = 0, False
    for mover in movers:
        for seat in ending.winners(t, mover):
            if seat is None:
                drawn = True
            else:
                winners |= 1 << seat
    t.draw = drawn and winners == 0
    _finish(t, ending.number, winners)


def note_scores(t: Table) -> None:
    t.scores.clear()
    for seat in range(t.box.players):
        t.scores.append(t.program.score(t, seat))


def _with_partners(t: Table, seats: Sequence[int]) -> int:
    """A mask of these seats and of their teams, with those who were eliminated."""
    own = 0
    for seat in seats:
        own |= 1 << seat
    whole = own
    for team in t.program.teams:
        members = 0
        for seat in team.members(t):
            members |= 1 << seat
        if members & own != 0:
            whole |= members
    return whole


def _crown(t: Table, winners: int) -> None:
    t.winners.clear()
    for seat in range(t.box.players):
        if winners >> seat & 1 == 1:
            t.winners.append(seat)


def _finish(t: Table, ending: int | None, winners: int | None) -> None:
    """`winners` is a mask of seats, or None for those with the highest score."""
    note_scores(t)
    t.winners.clear()
    if winners is None:
        for seat in t.players:
            if t.winners and t.scores[seat] > t.scores[t.winners[0]]:
                t.winners.clear()
            if not t.winners or t.scores[seat] == t.scores[t.winners[0]]:
                t.winners.append(seat)
        if t.program.teams:
            _crown(t, _with_partners(t, t.winners))
    else:
        _crown(t, winners)
    t.over, t.ending = True, ending
    t.ask = None
    t.turn = None
    t.stack.clear()
    empty_queue(t)
    t.waiting.clear()
    for answer in t.sealed:
        answer.clear()
    if t.observer:
        t.observer.note("end", t.outcome)
