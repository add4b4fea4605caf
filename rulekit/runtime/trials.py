"""Random games that are looked at after every move: those of `validate`."""

from typing import NoReturn, Self

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.native.dialect import Record
from rulekit.runtime.asks import (
    WORK_AT_A_STRETCH,
    any_waiting,
    draw_pending,
    give_answer,
    list_pending,
)
from rulekit.runtime.draws import draw_among
from rulekit.runtime.hashes import random_order
from rulekit.runtime.legality import can, given_to, open_tier
from rulekit.runtime.program import Ask, Invariant, Program
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word

# A move counts once more for each so many steps that its rules take.
_STEPS_IN_A_MOVE = 300
MOVES_BETWEEN_SCORES = 16
_MOST_MOVES = limits.LEGAL_MOVES


class Notes(Record):
    """`actions` goes by the program's `action_names`: whether each was on offer.

    `scoring` says that scores are being worked out, for an error to mention.
    """

    actions: list[int]
    scoring: bool

    def __init__(self, program: Program) -> None:
        self.actions = [0] * len(program.action_names)
        self.scoring = False

    def restore(self, other: Self) -> None:
        vars(self).update(vars(other))
        self.actions = other.actions[:]


def spent(t: Table) -> int:
    """The work done so far, in moves."""
    return 1 + t.box.pieces // 20 + t.move_count + t.work // _STEPS_IN_A_MOVE


def choose_for_trial(t: Table, number: int) -> int:
    """Gives the seat that moves. Even games pick an action first, so that none hides another."""
    seat = any_waiting(t)
    refuel(t)
    for ask in t.program.asks:
        if t.ask == ask.number and number % 2 == 0 and _draw_by_action(t, ask, seat):
            return seat
    draw_pending(t, seat)
    return seat


def _draw_by_action(t: Table, ask: Ask, seat: int) -> bool:
    for tier in ask.tiers:
        order = list(range(len(tier)))
        random_order(t, order)
        for position in order:
            for offer in tier:
                is_next = offer.number - tier[0].number == position
                if is_next and draw_among(t, offer.alone, seat, t.given):
                    return True
    return False


def note_offers(t: Table, notes: Notes) -> None:
    """Notes the actions that are on offer now."""
    for ask in t.program.asks:
        if t.ask == ask.number:
            unseen = [n for n in t.program.action_numbers[ask.number] if notes.actions[n] == 0]
            for seat in t.waiting if unseen else unseen:
                _note_offers_to(t, notes, ask, seat)


def _note_offers_to(t: Table, notes: Notes, ask: Ask, seat: int) -> None:
    refuel(t)
    applying, number = open_tier(t, ask, seat, t.given), 0
    for tier in ask.tiers:
        for offer in tier:
            action = t.program.action_numbers[ask.number][offer.number]
            if number == applying and notes.actions[action] == 0:
                notes.actions[action] += can(t, offer.action, seat, given_to(offer, t.given))
        number += 1


def broken(t: Table, invariant: Invariant) -> NoReturn:
    when = f"after move {t.move_count}" if t.move_count else "at the start"
    message = f'"{invariant.name}" does not hold {when}'
    raise RuleError([Diagnostic("broken-invariant", message, invariant.span)])


def check_position(t: Table, notes: Notes, number: int) -> None:
    """Invariants at the start and the end are left to the caller, since nobody may be on turn."""
    refuel(t)
    if t.move_count > 0 and not t.over:
        for invariant in t.program.invariants:
            if not invariant.holds(t):
                broken(t, invariant)
    # The stride shifts from game to game, so that every move number has its turn.
    if (t.move_count + number) % MOVES_BETWEEN_SCORES == 0:
        notes.scoring = True
        for seat in range(t.box.players):
            refuel(t)
            t.program.score(t, seat)
            refuel(t)
            t.program.estimate(t, seat)
        notes.scoring = False
    note_offers(t, notes)
    refuel(t)


def play_trial(t: Table, notes: Notes, number: int, budget: int, until: int) -> bool:
    """Plays for a while. Says whether there is more to play."""
    pause = t.work + WORK_AT_A_STRETCH
    while not t.over and t.move_count < until and spent(t) < budget:
        if t.work > pause:
            return True
        _trial_move(t, notes, number)
    return False


def _trial_move(t: Table, notes: Notes, number: int) -> None:
    give_answer(t, choose_for_trial(t, number))
    check_position(t, notes, number)


def list_all_moves(t: Table) -> int:
    """Drawing a move may take far fewer steps than listing them all. Gives how many there are."""
    found: list[Word] = []
    count = 0
    for seat in t.waiting:
        found.clear()
        count += list_pending(t, seat, _MOST_MOVES, found)
    refuel(t)
    return count
