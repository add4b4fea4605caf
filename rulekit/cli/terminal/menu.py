"""Offers legal moves by number: whole if they are few, or else one word at a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from rulekit.api import Draft, Move, State, draft_of, moves_if_few
from rulekit.engine.notation.drafts import DONE
from rulekit.presentation.things import spoken

MOST_WHOLE_MOVES = 20
_FEW = 9
_NUMBERED = re.compile(r"(\d{1,9})|.*\[(\d{1,9})\]")


@dataclass(frozen=True)
class _Part:
    """What is still to be picked of a move's action or of one of its arguments."""

    name: str
    words: tuple[str, ...]
    targets: tuple[str, ...] = ()
    is_set: bool = False


_Path = tuple[Move, tuple[_Part, ...]]


def _path(move: Move) -> _Path:
    parts = [_Part("move", (move.action,))]
    for argument, value in zip(move.arguments, move.args, strict=True):
        if isinstance(value, tuple):
            words = tuple(word if isinstance(word, str) else spoken(word) for word in value)
            parts.append(_Part(argument.name, words, argument.targets, is_set=True))
        else:
            parts.append(_Part(argument.name, (argument.text,), argument.targets))
    return move, tuple(parts)


@dataclass(frozen=True)
class Menu:
    """The moves that agree with the words picked so far. `before` is where `back` leads."""

    paths: Sequence[_Path]
    picked: tuple[str, ...] = ()
    before: "Menu | None" = field(default=None, repr=False)

    @classmethod
    def of(cls, moves: Sequence[Move]) -> "Menu":
        return cls([_path(move) for move in moves])

    @property
    def move(self) -> Move | None:
        """The move, once every word of it has been picked."""
        return next((move for move, parts in self.paths if not parts), None)

    @property
    def whole(self) -> bool:
        return not self.picked and len(self.paths) <= MOST_WHOLE_MOVES

    @property
    def part(self) -> _Part:
        return self.paths[0][1][0]

    @property
    def text(self) -> str:
        return " ".join(word for word in self.picked if word != DONE)

    @cached_property
    def words(self) -> list[str]:
        """What may be picked next."""
        found = (word for _, parts in self.paths if parts for word in parts[0].words or [DONE])
        return sorted(dict.fromkeys(found), key=lambda word: word == DONE)

    @property
    def targets(self) -> set[str]:
        """The ids of what is on offer, and the word of a move that is only a word."""
        if not self.whole:
            return {target for _, parts in self.paths for target in parts[0].targets}
        every = [part for _, parts in self.paths for part in parts[1:]]
        bare = {word for _, parts in self.paths if len(parts) == 2 for word in parts[1].words}
        return {target for part in every for target in part.targets} or bare

    def pointed_at(self, choice: Move | str) -> list[str]:
        """The ids of what one choice names."""
        if isinstance(choice, Move):
            return [target for argument in choice.arguments for target in argument.targets]
        return self._targets_by_word.get(choice, [])

    @cached_property
    def _targets_by_word(self) -> dict[str, list[str]]:
        return {
            parts[0].words[0]: [*parts[0].targets]
            for _, parts in self.paths
            if parts and not parts[0].is_set
        }

    def pick(self, word: str) -> "Menu":
        paths = []
        for move, parts in self.paths:
            if not parts or word not in (parts[0].words or [DONE]):
                continue
            part, rest = parts[0], parts[1:]
            if part.is_set and word != DONE:
                at = part.words.index(word)
                rest = (replace(part, words=part.words[:at] + part.words[at + 1 :]), *rest)
            paths.append((move, rest))
        return Menu(paths, (*self.picked, word), self.before)

    def settled(self) -> "Menu":
        """Skips the steps that offer no choice."""
        menu = self
        while len(menu.words) == 1 and not menu.whole:
            menu = menu.pick(menu.words[0])
        return menu

    def follow(self, typed: Sequence[str]) -> "Menu | None":
        """Picks typed words, in any case. Words that offer no choice may be left out."""
        menu = self
        for word in typed:
            while (known := menu._spelled(word)) is None:
                if len(menu.words) != 1 and DONE not in menu.words:
                    return None
                menu = menu.pick(menu.words[-1])
            menu = menu.pick(known)
        return menu

    def _spelled(self, typed: str) -> str | None:
        if typed in self.words:
            return typed
        folded = [word for word in self.words if (word or "done").casefold() == typed.casefold()]
        # A player's own zone or board needs no seat. Where that is in doubt, the rules decide.
        folded = folded or [w for w in self.words if w.casefold().endswith(f".{typed.casefold()}")]
        return folded[0] if len(folded) == 1 else None

    def own_numbers(self) -> list[int | None]:
        """For each choice, the number that it is or that names its position, if they all differ."""
        if self.whole:
            words = [" ".join(part.text for part in move.arguments) for move, _ in self.paths]
        else:
            words = self.words
        found = [None if " " in word else _NUMBERED.fullmatch(word) for word in words]
        numbers = [int(match[1] or match[2]) if match else None for match in found]
        if len(set(numbers) - {None}) != sum(map(bool, words)):
            return [None] * len(words)
        return numbers

    def numbered(self, by_hand: bool) -> dict[int, Move | str]:
        """The choices by the number to type. A script can count on them running from 1.

        By hand, a choice that is a number keeps it, so that 4 never means column 5.
        """
        choices: list[Move | str] = (
            [move for move, _ in self.paths] if self.whole else [*self.words]
        )
        numbers = self.own_numbers() if by_hand else [None] * len(choices)
        if self.whole and len(choices) <= _FEW and all(str(move).endswith("]") for move in choices):
            # A few positions are quicker to pick from 1 up, but none may take another's number.
            numbers = [
                number if number in range(1, len(choices) + 1) else None for number in numbers
            ]
            key = 1
        else:
            own = [number for number in numbers if number is not None]
            # Beside sums from 50 up, `fold` may be 1. Beside columns from 2 up, it may not.
            is_far = min(own, default=0) > max(_FEW, len(choices) - len(own))
            key = 1 if is_far else max(own, default=0) + 1
        keys = {n: choice for n, choice in zip(numbers, choices, strict=True) if n is not None}
        for number, choice in zip(numbers, choices, strict=True):
            if number is None:
                while key in keys:
                    key += 1
                keys[0 if choice == DONE and 0 not in keys else key] = choice
        return dict(sorted(keys.items()))


@dataclass(frozen=True, kw_only=True)
class _DraftedMenu(Menu):
    """Has no list of moves, and asks the rules after each word. They may refuse it."""

    draft: Draft
    draft_after: Callable[[Sequence[str]], Draft]

    @property
    def move(self) -> Move | None:
        return self.draft.move

    @property
    def whole(self) -> bool:
        return False

    @property
    def part(self) -> _Part:
        return _Part(self.draft.name, tuple(self.words), is_set=self.draft.is_set)

    @cached_property
    def words(self) -> list[str]:
        return [option.text for option in self.draft.options]

    @property
    def targets(self) -> set[str]:
        return {target for option in self.draft.options for target in option.targets}

    def pick(self, word: str) -> Menu:
        picked = (*self.picked, word)
        return replace(self, picked=picked, draft=self.draft_after(picked))


def menu_for(state: State, seat: int) -> Menu:
    moves = moves_if_few(state, seat)
    if moves is not None:
        return Menu.of(moves)
    draft_after = partial(draft_of, state, seat)
    return _DraftedMenu((), draft=draft_after(()), draft_after=draft_after)
