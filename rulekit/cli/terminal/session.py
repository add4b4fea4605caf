"""Plays one game: asks people and bots in turn, and sees that no way of stopping loses it."""

import time
from collections import deque
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from pathlib import Path

import click
from rich.text import Text

from rulekit.api import Mark, Move, State, describe, filming, marked, secrets_seen, taken_back
from rulekit.api.seating import as_it_stands, heirs
from rulekit.bots import BotError, racing
from rulekit.cli.drawing.lines import paragraph, plain, wrapped
from rulekit.cli.drawing.prose import prose
from rulekit.cli.drawing.scene import details
from rulekit.cli.drawing.story import sentence
from rulekit.cli.exit_status import INTERRUPTED
from rulekit.cli.terminal.chooser import Chooser
from rulekit.cli.terminal.commands import help_lines, hint_lines, move_lines, parse_command
from rulekit.cli.terminal.display import Display
from rulekit.cli.terminal.saver import Saver
from rulekit.cli.terminal.screen import Screen
from rulekit.cli.terminal.seats import STAND_IN, RaceClock, Seats
from rulekit.model.diagnostics import IllegalMove, RuleError, UsageError
from rulekit.model.limits import MOVES_IN_A_GAME
from rulekit.model.wording import counted, listed, printable
from rulekit.presentation.rules_text import rules_text
from rulekit.system.shell import command_line

MOST_UNDOS = 500
_MOVES_IN_A_BATCH = 50


class _Quit(Exception):
    pass


class Session:
    """`earlier` holds the states in which a person was asked, for `undo`."""

    def __init__(
        self,
        state: State,
        seats: Seats,
        saver: Saver,
        pace: float,
        allow_code: bool,
        earlier: Iterable[State] = (),
    ) -> None:
        self.state = state
        self.screen = Screen()
        self.display = Display(
            self.screen, state.game, seats.sitters, seats.people, pace, seats.names
        )
        self._seats = seats
        self._saver = saver
        self._pace = pace
        self._allow_code = allow_code
        self._earlier = deque(earlier, MOST_UNDOS)
        self._clock = RaceClock(pace, seats.bots)
        self._actions = {
            action["name"].casefold() for action in describe(state.game, state.players)["actions"]
        }
        self._choosers: dict[int, Chooser] = {}
        self._moves_by_people = 0

    def run(self, opening: str) -> None:
        """Plays to the end, or saves and says how to go on."""
        try:
            with self.screen.opened():
                self._open(opening)
                limit = self.state.move_count + MOVES_IN_A_GAME
                while not self.state.over and self.state.move_count < limit:
                    self._step()
                if self.state.over:
                    self._close()
                    return
                self._say(f"The game is unfinished after {MOVES_IN_A_GAME:,} moves.")
        except (EOFError, _Quit):
            pass
        except KeyboardInterrupt:
            self._stop()
            raise click.exceptions.Exit(INTERRUPTED) from None
        except BotError as error:
            self._stop()
            raise click.ClickException(printable(str(error))) from error
        except (RuleError, OSError):
            if self._seats.people:
                self._stop()
            else:
                self.display.tell(self.state)
                self.screen.erase()
            raise
        self._stop()

    def _say(self, text: str, style: str = "") -> None:
        self.screen.log(paragraph(text, self.display.width, style))

    def _open(self, opening: str) -> None:
        self._say(self.state.game.name, "bold")
        if opening:
            self._say(opening)
        if self._seats.people and not self.state.over:
            self._say(
                "Choose by number or type a move. Also: help, rules, hint, undo, save, quit.", "dim"
            )
        self.screen.log([Text()])
        if self.state.move_count:
            self.display.remind(self.state, self._earlier[-1] if self._earlier else self.state)

    def _close(self) -> None:
        self.display.ending(self.state)
        saved = f" The record is in {self._saver.path}." if self._saver.path else ""
        moves = counted(self.state.move_count, "move")
        self._say(f"{moves}, from seed {self.state.seed}.{saved}", "dim")

    def _stop(self) -> None:
        # Saved before anything is printed: the terminal may be gone.
        try:
            path = self._saver.save_anywhere(self.state)
        except UsageError as error:
            raise click.ClickException(printable(str(error))) from error
        command = command_line("resume", path, *["--allow-code"] * self._allow_code)
        with suppress(OSError):
            self.display.leave(self.state)
            self.screen.log([plain("The game is saved. To go on with it:"), plain(f"  {command}")])

    def _step(self) -> None:
        # Nobody watches bots down a pipe move by move, and news costs more as a game grows.
        watched = self.screen.output.live or bool(self._seats.people)
        due = watched or self.state.move_count % _MOVES_IN_A_BATCH == 0
        news = due and self.display.tell(self.state)
        if self.screen.keys.timed and racing(self.state):
            self._race()
            return
        flashed = self.display.flash(self.state)
        seat = self._seats.next_to_move(self.state)
        if seat in self._seats.bots:
            if self.screen.output.live:
                pause = self._pace if news and not flashed else 0
                self.screen.hold(self.display.table(self.state), pause)
            self._play(seat, self._seats.bots[seat].move(self.state, seat))
            return
        self.display.call(self.state, seat)
        self.display.tell(self.state)
        self.display.flash(self.state)
        self._ask(seat)

    def _race(self) -> None:
        """Waits for whichever comes first: a typed line, a bot's time, or a glimpse's end."""
        waiting = self.state.waiting
        people = [seat for seat in waiting if seat in self._seats.people]
        # People who share a keyboard have one move each in turn.
        person = people[self._moves_by_people % len(people)] if people else None
        if person is not None:
            began = time.monotonic()
            self.display.call(self.state, person)
            self._clock.postpone(time.monotonic() - began)
            self.display.tell(self.state)
        if time.monotonic() >= self.display.glimpse_ends:
            self.display.glimpses = []
        ready = self._clock.first(seat for seat in waiting if seat in self._seats.bots)
        if ready and ready[0] <= time.monotonic():
            self._clock.moved(ready[1])
            self._play(ready[1], self._seats.bots[ready[1]].move(self.state, ready[1]))
            return
        times = [ready[0]] if ready else []
        times += [self.display.glimpse_ends] if self.display.glimpses else []
        if person is None:
            self.screen.hold(self.display.table(self.state), min(times) - time.monotonic())
            self._clock.postpone(min(time.monotonic() - min(times), 0))  # Enter hurries them on.
        else:
            self._ask(person, min(times, default=None))

    def _ask(self, seat: int, until: float | None = None) -> None:
        """Reads and carries out one line."""
        chooser = self._choosers.get(seat)
        if chooser is None:
            chooser = Chooser(self.state, seat, self._actions, self.display)
            self._choosers[seat] = chooser
        elif not self.screen.keys.begun():
            # Not while typing: a number must mean what it meant when the person began it.
            chooser.refresh(self.state)
        table = self.display.table(self.state, chooser.lit)
        prompt = self.display.name(seat) + plain(f" {chooser.picked}".rstrip() + "> ")
        line = self.screen.ask(
            table, chooser.lines(self.display.width) + chooser.note, prompt, until
        )
        if line is None:
            return
        chooser.note = []
        move = None
        try:
            if command := parse_command(line, chooser.actions):
                self._command(seat, *command)
            elif (move := chooser.answer(line)) is not None:
                self._play(seat, move)
        except (IllegalMove, UsageError) as refusal:
            display = self.display
            reason = display.narrator.refusal(self.state, seat, str(move or ""), refusal)
            chooser.note = wrapped(sentence(reason, display.look, "yellow"), display.width)

    def _play(self, seat: int, move: Move | str) -> None:
        # Played on a copy, so that Ctrl-C never finds a move half made.
        after = self.state.copy()
        with filming(after) if self.display.tempo else nullcontext():
            after.play(seat, move)
        if seat in self._seats.people:
            self.display.moving(self.state, seat)
            self._earlier.append(self.state)
            self._choosers.clear()
            self._moves_by_people += 1
        self._go_to(after)

    def _go_to(self, state: State) -> None:
        self.state = state
        if warning := self._saver.follow(state):
            self._say(warning, "yellow")

    def _command(self, seat: int, name: str, rest: str) -> None:
        chooser, width = self._choosers[seat], self.display.width
        if name == "help":
            chooser.note = help_lines(self.state, seat, width)
        elif name == "rules":
            self.screen.log([Text(), *prose(rules_text(self.state.game), width), Text()])
        elif name == "log":
            chooser.note = [Text(), *self.display.unfolded(self.state), Text()]
        elif name == "moves":
            chooser.note = move_lines(self.state, seat, width)
        elif name == "hint":
            began = time.monotonic()
            chooser.note = hint_lines(self.state, seat, width)
            self._clock.postpone(time.monotonic() - began)
        elif name == "details":
            chooser.note = [
                Text(),
                *details(self.state.view(seat), self.display.look, width),
                Text(),
            ]
        elif name == "back":
            chooser.back()
        elif name == "undo":
            self._undo(seat)
        elif name == "resign":
            self._resign(seat)
        elif name == "save":
            self._save(seat, rest)
        else:
            raise _Quit

    def _undo(self, seat: int) -> None:
        if not self._earlier:
            raise IllegalMove("There is no move to take back.")
        undone = counted(self.state.move_count - self._earlier[-1].move_count, "move")
        people, name = self._seats.people, self.display.name
        knowing = [
            other for other in secrets_seen(self._earlier[-1], self.state) if other in people
        ]
        seen = f"{listed(name(n).plain for n in knowing)} saw something that was hidden before"
        for other in (other for other in people if knowing and other != seat):
            # They are asked in front of the whole table.
            self.display.leave(self.state)
            wish = f"{name(seat).plain} wants to take back {undone}, in which {seen}."
            if not self._says_yes(other, wish, "do you agree?"):
                raise IllegalMove(f"{name(other).plain} does not agree, so the game goes on.")
        self._go_to(taken_back(self.state, self._earlier.pop(), seat))
        self._choosers.clear()
        self._moves_by_people -= 1
        self.display.skip_to(self.state)
        self._say(f"Took back {undone}{f', in which {seen}' if knowing else ''}.", "bold")

    def _resign(self, seat: int) -> None:
        goes_on = len(self._seats.people) > 1 and not heirs(self.state, seat)
        result = "A bot will play on in your seat." if goes_on else "That ends the game."
        if not self._says_yes(seat, result, "do you resign?"):
            return
        state = marked(self.state, Mark("resign", seat))
        if goes_on:
            self.display.leave(state)
            self._seats.hand_over(seat, state.game)
            self._clock = RaceClock(self._pace, self._seats.bots)
            self._earlier.clear()
            self._say(f"{self.display.name(seat).plain} has resigned, and a bot plays on.", "bold")
            state = marked(state, Mark("takeover", seat, by=STAND_IN))
        self._go_to(as_it_stands(state))

    def _says_yes(self, seat: int, situation: str, question: str) -> bool:
        prompt = self.display.name(seat) + plain(f", {question} (yes/no) ")
        lines, answer = paragraph(situation, self.display.width, "bold"), ""
        while answer not in ("y", "yes", "n", "no"):
            answer = (self.screen.ask([], lines, prompt) or "").strip().casefold()
        return answer.startswith("y")

    def _save(self, seat: int, name: str) -> None:
        if name:
            self._saver.save_as(Path(name.strip("\"'")), self.state)
        else:
            self._saver.save_anywhere(self.state)
        told = f"Saved to {self._saver.path}, which now follows every move."
        self._choosers[seat].note = paragraph(told, self.display.width, "green")
