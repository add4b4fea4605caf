"""Random games that are looked at after every move: those of `validate`, and those of a study."""

from collections.abc import Sequence
from typing import NoReturn, Self

from rulekit.model import limits
from rulekit.model.diagnostics import Diagnostic, RuleError
from rulekit.native.dialect import Record, load, save
from rulekit.runtime.asks import (
    WORK_AT_A_STRETCH,
    any_waiting,
    draw_pending,
    give_answer,
    list_pending,
    no_legal_move,
)
from rulekit.runtime.draws import draw_among, nth_answer
from rulekit.runtime.hashes import random_below, random_order, reseed
from rulekit.runtime.legality import can, given_to, open_tier
from rulekit.runtime.playouts import Results
from rulekit.runtime.program import Ask, Invariant, Program
from rulekit.runtime.samples import pieces_in_answer
from rulekit.runtime.sight import sees
from rulekit.runtime.table import Table, refuel
from rulekit.runtime.words import Word, Words, put

# A move counts once more for each so many steps that its rules take.
_STEPS_IN_A_MOVE = 300
MOVES_BETWEEN_SCORES = 16
_MOST_MOVES = limits.LEGAL_MOVES


class Notes(Record):
    """`actions` goes by the program's `action_names`: how often each was played, or was on offer.

    `picks` has each piece that a mover chose by its front, and after it the number of the move.
    `scoring` says that scores are being worked out, for an error to mention.
    """

    actions: list[int]
    picks: list[int]
    choices: int
    forced: int
    scoring: bool

    def __init__(self, program: Program) -> None:
        self.actions = [0] * len(program.action_names)
        self.picks = []
        self.choices = self.forced = 0
        self.scoring = False

    def restore(self, other: Self) -> None:
        vars(self).update(vars(other))
        self.actions, self.picks = other.actions[:], other.picks[:]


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


def note_move(t: Table, notes: Notes, seat: int, answer: Words, choices: int) -> None:
    """For a move that is about to be made, out of so many."""
    assert t.ask is not None
    notes.actions[t.program.action_numbers[t.ask][answer[0]]] += 1
    notes.choices += choices
    notes.forced += choices == 1
    for at in pieces_in_answer(t, answer):
        if sees(t, seat, answer[at]):
            notes.picks.append(answer[at])
            notes.picks.append(t.move_count + 1)


def choose_for_study(t: Table, notes: Notes, seed: int) -> int:
    """Gives the seat that moves. Each move has its own chance, so that like games stay in step."""
    assert t.ask is not None
    reseed(t, seed, 2 * t.move_count + 1)
    seat = any_waiting(t)
    found: list[Word] = []
    count = list_pending(t, seat, _MOST_MOVES, found)
    if count == 0:
        no_legal_move(t.program.asks[t.ask], seat, t.given)
    if count < _MOST_MOVES:
        t.answer[:] = nth_answer(found, random_below(t, count))
    else:
        draw_pending(t, seat)
    note_move(t, notes, seat, t.answer, count)
    reseed(t, seed, 2 * t.move_count + 2)
    return seat


def play_study(t: Table, notes: Notes, seed: int, until: int) -> bool:
    """Plays for a while, from a prepared table. Says whether there is more to play."""
    if t.ask is None and not t.over:
        reseed(t, seed, 0)
        t.program.run(t)
    pause = t.work + WORK_AT_A_STRETCH
    while not t.over and t.move_count < until:
        if t.work > pause:
            return True
        _study_move(t, notes, seed)
    return False


def _study_move(t: Table, notes: Notes, seed: int) -> None:
    give_answer(t, choose_for_study(t, notes, seed))


def note_end(t: Table, notes: Notes, words: list[Word]) -> None:
    """Adds a game's counts, its outcome, the points in each row, the places and the teams."""
    words.extend(
        [t.move_count, notes.choices, notes.forced, 1 if t.over else 0, 1 if t.draw else 0]
    )
    words.append(t.ending)
    put(words, notes.actions)
    put(words, t.winners)
    put(words, t.scores)
    points: list[int] = []
    if t.over:
        for row in t.program.rows:
            refuel(t)
            for seat in range(t.box.players):
                points.append(row(t, seat))
    put(words, points)
    put(words, t.where)
    put(words, notes.picks)
    put(words, _teams(t))


def _teams(t: Table) -> list[int]:
    """A mask of seats for each."""
    masks: list[int] = []
    for team in t.program.teams:
        refuel(t)
        members = 0
        for seat in team.members(t):
            members |= 1 << seat
        masks.append(members)
    return masks


def has_leaders(t: Table) -> bool:
    """Whether it is worth asking who led this game at half time."""
    return len(t.winners) > 0 and t.box.players > 1


def leaders(t: Table) -> list[int]:
    found: list[int] = []
    best = 0
    for seat in t.players:
        refuel(t)
        standing = t.program.score(t, seat) if t.program.rows else t.program.estimate(t, seat)
        if not found or standing > best:
            found.clear()
            best = standing
        if standing == best:
            found.append(seat)
    return found


def study_games(t: Table, notes: Notes, results: Results, seeds: Sequence[int], until: int) -> None:
    """Adds a list for each game: what `note_end` gives, and then the leaders at half time.

    It stops after a while, and also before a game that is too long for one stretch.
    """
    save(t, 0)
    work = 0
    for seed in seeds:
        if work > WORK_AT_A_STRETCH or not _study_game(t, notes, results, seed, until):
            return
        work += t.work


def _study_game(t: Table, notes: Notes, results: Results, seed: int, until: int) -> bool:
    load(t, 0)
    notes.actions[:] = [0] * len(notes.actions)
    notes.picks.clear()
    notes.choices = 0
    notes.forced = 0
    if play_study(t, notes, seed, until):
        return False
    words: list[Word] = []
    note_end(t, notes, words)
    if has_leaders(t):
        half = t.move_count // 2
        load(t, 0)
        play_study(t, notes, seed, half)
        put(words, leaders(t))
    else:
        words.append(0)
    put(results.words, words)
    return True
