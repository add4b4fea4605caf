"""One person's choice of one move: shows the menu, and makes sense of each line typed."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from rich.text import Text

from rulekit.api import Move, State
from rulekit.cli.drawing.lines import columns, definitions, plain, ranges, wrapped
from rulekit.cli.drawing.offers import notes_on, shortened
from rulekit.cli.drawing.story import sentence
from rulekit.cli.terminal.display import Display
from rulekit.cli.terminal.menu import MOST_WHOLE_MOVES, Menu, menu_for
from rulekit.engine.notation.drafts import DONE
from rulekit.model.diagnostics import IllegalMove
from rulekit.model.layout import seat_name
from rulekit.model.wording import did_you_mean
from rulekit.presentation.things import sites_of, spoken

_MOST_SHOWN = 120
_MOST_SITES_SHOWN = 40


class Chooser:
    """A script is not `_by_hand`, and can count on the choices being numbered from 1."""

    def __init__(self, state: State, seat: int, actions: Collection[str], display: Display) -> None:
        self._state, self._seat = state, seat
        self.note: list[Text] = []  # The reply to the last line, which is for this person alone.
        self._view = state.view(seat)
        self.actions = {*actions, *map(str.casefold, self._view["actions"])}
        self._display, self._by_hand = display, display.screen.keys.timed
        self._all = menu_for(state, seat)
        self.menu = self._all.settled()

    def refresh(self, state: State) -> None:
        """Takes the moves that others' play has left, and keeps what is picked if it still fits."""
        if state is self._state:
            return
        self._state, self._all = state, menu_for(state, self._seat)
        self._view = state.view(self._seat)
        start = kept = self._all.settled()
        if self.menu.before:
            with suppress(IllegalMove):
                kept = replace(
                    reduce(type(self._all).pick, self.menu.picked, self._all), before=start
                )
        self.menu = kept if kept.words else start

    def back(self) -> None:
        if self.menu.before is None:
            raise IllegalMove("Nothing is picked yet. To take back your last move, type undo.")
        self.menu = self.menu.before

    @property
    def picked(self) -> str:
        return shortened(self.menu.text, self._view)

    @property
    def _is_riddle(self) -> bool:
        """In a race, to point at the only move would be to do the player's looking."""
        paths = self._all.paths
        is_lone = len(paths) == 1 and any(part.targets for part in paths[0][1])
        return is_lone and self._by_hand and self._view["asking"] == "race"

    @property
    def lit(self) -> Collection[str]:
        return () if self._is_riddle else self.menu.targets

    def _prompt(self) -> Text:
        parts = self._display.narrator.prompt(self._state, self._seat, self.menu.picked)
        return sentence(parts, self._display.look, "bold")

    def lines(self, width: int) -> list[Text]:
        menu, choices, ask = self.menu, self.menu.numbered(self._by_hand), self._prompt()

        def asking(how: str) -> list[Text]:
            return wrapped(ask + plain("." * ask.plain[-1:].isalnum() + f" {how}"), width)

        if self._is_riddle:
            return asking("Type its name.")
        if menu.whole:
            # A list of several actions is its own question.
            is_plain = len(menu.words) > 1 or not menu.paths[0][0].arguments
            above = [] if is_plain and "prompt" not in self._view else wrapped(ask, width)
            return above + self._listing(choices, width)
        if len(choices) > MOST_WHOLE_MOVES and list(choices) == menu.own_numbers():
            return asking(f"Type a number: {ranges(choices)}")
        if len(choices) > MOST_WHOLE_MOVES and all(map(str.isdecimal, menu.words)):
            ends = f"1 is {menu.words[0]}, and {len(choices)} is {menu.words[-1]}"
            among = ranges(map(int, menu.words))
            return asking(f"Type its place among {among}: {ends}.")
        if self._by_hand and len(choices) > _MOST_SITES_SHOWN and self._are_sites(menu.words):
            example = self._label(menu.words[0])
            return asking(f"Type its name on the board, such as {example}.")
        ways = ["one or several at a time"] * menu.part.is_set + ["or go back"] * bool(menu.before)
        ask += f" ({', '.join(ways)})" * bool(ways)
        ask += ":" * (ask.plain[-1:] not in ".?!:")
        lines = self._listing(choices, width)
        if len(lines) == 1 and ask.cell_len + 2 + lines[0].cell_len <= width:
            return [ask + "  " + lines[0]]
        return wrapped(ask, width) + lines

    def _are_sites(self, words: Sequence[str]) -> bool:
        boards = self._view["boards"]
        return {site["id"] for board in boards for site in sites_of(board)} >= set(words) - {DONE}

    def _listing(self, choices: dict[int, Move | str], width: int) -> list[Text]:
        """In columns, or a line each where a choice names a card that has to be read."""
        digits, shown = len(str(max(choices))), list(choices.items())[:_MOST_SHOWN]
        items = [plain(f"{n:>{digits}}) ", "cyan") + plain(self._label(one)) for n, one in shown]
        look = self._display.look
        notes = notes_on([self.menu.pointed_at(choice) for _, choice in shown], self._view, look)
        if any(notes):
            rows = [(item, plain(note, "dim")) for item, note in zip(items, notes, strict=True)]
            lines = definitions(rows, width, indent=0)
        else:
            lines = columns(items, width)
        if len(choices) > _MOST_SHOWN:
            lines.append(plain(f"and {len(choices) - _MOST_SHOWN} more, which you can type", "dim"))
        return lines

    def _label(self, choice: Move | str) -> str:
        if choice and not self.menu.whole and "".join(self.menu.words).isdecimal():
            return f"{spoken(self.menu.part.name)} {choice}"
        return shortened(str(choice), self._view) or "done"

    def answer(self, line: str) -> Move | str | None:
        """A move, or text for the rules to judge, or None if there is more to choose."""
        line = self._with_seats(line)
        words = line.replace(",", " ").split()
        if not words:
            return None
        if words[0].casefold() in self.actions:
            begun = self._all.follow(words)
            # With the action named, no word may be left out: it would shift the others' meaning.
            if begun and len(begun.text.split()) == len(words):
                return self._advance(begun, words)
            return line
        if all(word.isdecimal() and len(word) < 10 for word in words) and not self._is_riddle:
            choices = self.menu.numbered(self._by_hand)
            chosen = [choices.get(int(word)) for word in words]
            if len(words) == 1 or (not self.menu.whole and self.menu.part.is_set):
                if isinstance(chosen[0], Move):
                    return chosen[0]
                if None not in chosen:
                    words = [str(word) or "done" for word in chosen]
                elif not (self._by_hand and any(self.menu.own_numbers())):
                    missing = words[chosen.index(None)]
                    raise IllegalMove(f"There is no choice {missing}. Choose {ranges(choices)}.")
        if further := self.menu.follow(words):
            return self._advance(further, words)
        # The rules know best what is wrong, given the whole move.
        if did_you_mean(words[0], self.actions) and not self.menu.before:
            return line
        sole_action = self._all.words if len(self._all.words) == 1 else []
        return " ".join([*([self.menu.text] if self.menu.picked else sole_action), *words])

    def _with_seats(self, line: str) -> str:
        """A player may be typed by name, unless something on offer is called that."""
        offered = {w.casefold() for _, parts in self._all.paths for p in parts for w in p.words}
        for seat, name in enumerate(self._display.narrator.names):
            if name and name.casefold() not in offered and seat_name(seat).casefold() in offered:
                line = re.sub(rf"(?i)(?<!\S){re.escape(name)}(?!\S)", seat_name(seat), line)
        return line

    def _advance(self, further: Menu, words: Sequence[str]) -> Move | None:
        if len(words) > 1 and DONE in further.words:
            further = further.pick(DONE)  # Several words at once are the whole set.
        further = further.settled()
        if further.move is None:
            self.menu = replace(further, before=self.menu)
        return further.move
