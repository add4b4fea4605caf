"""Builds a move step by step. A step is offered only if some legal move begins with it.

The members of a set are picked in the order of their codes, so each move has exactly one path.
Moves of several steps are never listed, since there may be far too many.
"""

import random
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulekit.engine import driver
from rulekit.engine.answers import Answer, answers_for
from rulekit.frameworks.numbering import Block, Code, Numbering
from rulekit.frameworks.piece_codes import piece_codes
from rulekit.model.functions import Fault
from rulekit.runtime import legality
from rulekit.runtime.choices import Groups, each_set
from rulekit.runtime.program import Ask, Choice, Offer
from rulekit.runtime.table import Table, refuel, spend
from rulekit.runtime.words import AS_THEY_ARE, Word, Words

_MISSES_BEFORE_GUESSING, _MISSES_A_GUESS = 64, 4
Sealed = Mapping[int, tuple[int, ...]]


class Cursor(NamedTuple):
    """A point in a move: the answers so far, the open set's members, and part of a value's code.

    There are several `beginnings` only where one ask offers the same action more than once.
    """

    beginnings: tuple[Answer, ...]
    members: tuple[Code, ...] = ()
    spelt: Code = ()


class Progress(NamedTuple):
    """A seat's move so far. It has `options` for its next step, or else is a whole `answer`.

    `offered` has the options that it had at each step that it has `taken`.
    """

    seat: int
    taken: tuple[int, ...]
    offered: tuple[Collection[int], ...]
    options: dict[int, Cursor]
    answer: Answer | None = None


def racing(table: Table) -> Sequence[int]:
    """The seats among which chance must pick the one that moves first, if it must."""
    is_race = len(table.waiting) > 1 and table.ask is not None and table.program.is_race[table.ask]
    return table.waiting[:] if is_race else ()


def sealed_steps(table: Table, earlier: Sealed, move: Progress) -> Sealed:
    """The steps of each seat whose move lies sealed, now that this move has been made."""
    is_sealing = table.ask is not None and table.program.is_sealed[table.ask]
    return {**earlier, move.seat: move.taken} if is_sealing and table.sealed[move.seat] else {}


def first_step(numbering: Numbering, table: Table, seat: int) -> Progress:
    options = _Stepper(numbering, table, seat).options(None)
    return tuple.__new__(Progress, (seat, (), (), options, None))


@lru_cache(maxsize=4096)
def _single_steps(numbering: Numbering, ask: Ask, answers: tuple[Answer, ...]) -> dict[int, Cursor]:
    """The short way for an ask that is plain. Of two offers of one move, the first counts."""
    found = {}
    for answer in reversed(answers):
        (block,) = numbering.blocks[ask.offers[answer[0]].action]
        found[block.code(answer[1])[0] if answer[1:] else block.start] = Cursor((answer,))
    return found


def next_step(numbering: Numbering, table: Table, progress: Progress, number: int) -> Progress:
    """`number` is one of the options. A set that can take no more closes by itself."""
    seat, taken, cursor = progress.seat, (*progress.taken, number), progress.options[number]
    offered = (*progress.offered, progress.options)
    ask, answer = table.pending, cursor.beginnings[0]
    assert ask is not None
    if len(answer) > len(ask.offers[answer[0]].action.choices):
        return tuple.__new__(Progress, (seat, taken, offered, {}, answer))
    progress = Progress(seat, taken, offered, _Stepper(numbering, table, seat).options(cursor))
    if len(progress.options) == 1 and (only := min(progress.options)) in numbering.closing:
        return next_step(numbering, table, progress, only)
    return progress


class _Stepper:
    def __init__(self, numbering: Numbering, table: Table, seat: int) -> None:
        ask = table.pending
        assert ask is not None
        self._numbering, self._table, self._seat, self._ask = numbering, table, seat, ask

    def options(self, cursor: Cursor | None) -> dict[int, Cursor]:
        table, ask = self._table, self._ask
        try:
            if self._numbering.is_plain[ask.number]:
                answers = tuple(answers_for(table, self._seat, ask, table.given))
                return _single_steps(self._numbering, ask, answers)
            refuel(table)
            if cursor:
                return self._steps(cursor)
            return next(filter(None, map(self._openings, self._ask.tiers)), {})
        except Fault as fault:
            raise driver.rule_error(fault, self._ask.span) from None

    def _openings(self, tier: Sequence[Offer]) -> dict[int, Cursor]:
        table, offered = self._table, dict[Block, tuple[Answer, ...]]()
        for offer in tier:
            given = legality.given_to(offer, table.given)
            if legality.is_open(table, offer.action, self._seat, given):
                block = self._numbering.blocks[offer.action][0]
                offered[block] = (*offered.get(block, ()), (offer.number,))
        found: dict[int, Cursor] = {}
        for block, beginnings in offered.items():
            if self._ask.offers[beginnings[0][0]].action.first:
                found |= self._steps(Cursor(beginnings))
            else:
                found[block.start] = Cursor(beginnings)
        return found

    def _steps(self, cursor: Cursor) -> dict[int, Cursor]:
        found, spelt = {}, cursor.spelt
        depth = len(spelt)
        for code, following in self._picks(cursor).items():
            if not depth or code[:depth] == spelt:
                is_last = len(code) == depth + 1
                found[code[depth]] = (
                    following if is_last else cursor._replace(spelt=code[: depth + 1])
                )
        return found

    def _picks(self, cursor: Cursor) -> dict[Code, Cursor]:
        """Where each value that may come next leads, by its code."""
        table, offers, first = self._table, self._ask.offers, cursor.beginnings[0]
        block = self._numbering.blocks[offers[first[0]].action][len(first) - 1]
        points = [_Point(table, self._seat, offers[each[0]], each) for each in cursor.beginnings]
        if points[0].choice.type.kind == "piece":
            groups = {point.so_far: point.groups for point in points}
            codes = piece_codes(table, self._seat, self._numbering.pieces, block.start, groups)
        else:
            codes = {
                point.so_far: list(map(block.code, point.decoded(point.foremost)))
                for point in points
            }
        found: dict[Code, Cursor] = {}
        for point in points:
            if block.done is None:
                picks = point.single_picks(codes[point.so_far])
            else:
                picks = point.set_picks(codes[point.so_far], cursor.members, (block.done,))
            for code, answer, members in picks:
                rivals = found[code].beginnings if code in found else ()
                found[code] = tuple.__new__(Cursor, ((*rivals, answer), members, ()))
        return found


# A code, the answer so far once it is picked, and the members of the set that is then open.
_Pick = tuple[Code, Answer, tuple[Code, ...]]


class _Point:
    """The choice that follows the beginning of an answer. Codes come in the order of `groups`."""

    def __init__(self, table: Table, seat: int, offer: Offer, so_far: Answer) -> None:
        self._table, self.so_far = table, so_far
        self.choice: Choice = offer.action.choices[len(so_far) - 1]
        self._chosen = table.box.texts.pack(so_far[1:])
        self._asked = seat, legality.given_to(offer, table.given)
        self.groups: Groups = ()
        if self.choice.sizes or self.choice.type.kind == "piece":
            self.groups = legality.groups_for(table, self.choice, *self._asked, self._chosen)
            self.foremost: Words = [group[0] for group in self.groups]
        else:
            self.foremost = list(
                legality.options_for(table, self.choice, *self._asked, self._chosen)
            )

    def decoded(self, words: Words) -> Words:
        kind, decode = self.choice.type, self._table.box.texts.decode
        return words if kind.kind in AS_THEY_ARE else [decode(word, kind) for word in words]

    def _can_go_on(self, chosen: list[Word]) -> bool:
        return (
            legality.complete(self._table, self.choice.following, *self._asked, chosen, [], 1) == 0
        )

    def single_picks(self, codes: list[Code]) -> list[_Pick]:
        table, choice, chosen, legal = self._table, self.choice, self._chosen, self.foremost
        spend(table, len(legal))
        if choice.allowed:
            legal = list(choice.allowed(table, *self._asked, chosen, legal))
        if choice.following:
            legal = [word for word in legal if self._can_go_on([*chosen, word])]
        code_of = dict(zip(self.foremost, codes, strict=True))
        pairs = zip(legal, self.decoded(legal), strict=True)
        return [(code_of[word], (*self.so_far, value), ()) for word, value in pairs]

    def _is_good(self, members: Words) -> bool:
        chosen = [*self._chosen, len(members), *members]
        passes = legality.passes(self._table, self.choice, *self._asked, chosen)
        return passes and self._can_go_on(chosen)

    def set_picks(self, codes: list[Code], picked: tuple[Code, ...], done: Code) -> list[_Pick]:
        search = self._among_listed if self.choice.sets else self._among_all
        whole, following = search(codes, picked)
        picks: list[_Pick] = [(code, self.so_far, (*picked, code)) for code in following]
        if whole is not None:
            picks.append((done, (*self.so_far, tuple(self.decoded(whole))), ()))
        return picks

    def _among_listed(
        self, codes: list[Code], picked: tuple[Code, ...]
    ) -> tuple[Words | None, set[Code]]:
        """The set that the picked members make, if it is legal, and the codes that may follow."""
        pairs = zip(self.groups, codes, strict=True)
        code_of = {word: code for group, code in pairs for word in group}
        whole, following, count = None, set[Code](), len(picked)
        for members in legality.listed_sets(self._table, self.choice, *self._asked, self._chosen):
            path = tuple(sorted(map(code_of.__getitem__, members)))
            if path == picked:
                whole = members if self._is_good(members) else None
            elif path[:count] == picked and path[count] not in following and self._is_good(members):
                following.add(path[count])
        return whole, following

    def _among_all(
        self, codes: list[Code], picked: tuple[Code, ...]
    ) -> tuple[Words | None, set[Code]]:
        """The same. A set is worked on as the positions of its members' groups."""
        table, groups = self._table, self.groups
        least, most = legality.sizes_for(table, self.choice, *self._asked, self._chosen, groups)
        position = {code: at for at, code in enumerate(codes)}
        taken = [position[code] for code in picked]
        later = [position[code] for code in sorted(codes) if not picked or code >= picked[-1]]
        left = [[at] * (len(groups[at]) - taken.count(at)) for at in later]
        left, following = list(filter(None, left)), set()
        for rank, (at, *copies) in enumerate(left if len(taken) < most else ()):
            rest = [copies, *left[rank + 1 :]] if copies else left[rank + 1 :]
            for more in _some_of(rest, least - len(taken) - 1, most - len(taken) - 1):
                spend(table, 2 + (len(groups) >> 3))
                if self._is_good(self._members([*taken, at, *more])):
                    following.add(codes[at])
                    break
        whole = self._members(taken)
        return whole if least <= len(whole) <= most and self._is_good(whole) else None, following

    def _members(self, positions: list[int]) -> Words:
        """As the runtime lists them: the first few of each group, in the order of the groups."""
        members, previous, copy = [], -1, 0
        for at in sorted(positions):
            previous, copy = at, copy + 1 if at == previous else 0
            members.append(self.groups[at][copy])
        return members


def _some_of(groups: Groups, least: int, most: int) -> Iterator[Words]:
    """Every set of these. Neighbours fail alike, so after a while guesses are mixed in."""
    row = [member for group in groups for member in group]
    least, most, guesser = max(least, 0), min(most, len(row)), None
    words: list[Word] = []
    for misses, _ in enumerate(each_set(groups, least, most, words)):
        yield words[1:]
        if misses >= _MISSES_BEFORE_GUESSING and misses % _MISSES_A_GUESS == 0:
            guesser = guesser or random.Random(0)
            yield guesser.sample(row, guesser.randint(least, most))
