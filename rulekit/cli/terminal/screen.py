"""The screen: a log that scrolls, and below it a frame that is redrawn in place.

Whatever must not stay readable goes in the frame. A pipe cannot be redrawn, so it gets the
log, and a frame only when it asks for something.
"""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from types import FrameType

from rich.text import Text

from rulekit.cli.drawing.lines import plain
from rulekit.cli.output import Output
from rulekit.cli.terminal.keys import keyboard

# Erased line by line: some terminals copy a cleared screen into their scrollback.
_ERASE_LINE = "\r\x1b[2K"
_UP = "\x1b[A"
_CLEAR_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"
_BLANK_PAGE = "\n" * 60


class Screen:
    def __init__(self) -> None:
        self.output = Output()
        self.keys = keyboard(self.output.live)
        self._frame: list[str] = []  # As it stands on the terminal, with the cursor at its end.
        self._table: list[str] = []  # The last one sent down a pipe.
        self._line_open = False

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Takes the keyboard. Being hung up on or told to end counts as Ctrl-C."""
        handlers: dict[str, Callable[[int, FrameType | None], object]] = {
            "SIGTERM": signal.default_int_handler,
            "SIGHUP": signal.default_int_handler,
            "SIGCONT": self._continued,
        }
        usual = {
            getattr(signal, name): signal.signal(getattr(signal, name), handler)
            for name, handler in handlers.items()
            if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN
        }
        try:
            with self.keys:
                yield
        finally:
            for number, handler in usual.items():
                signal.signal(number, handler)

    def _continued(self, *_: object) -> None:
        """After Ctrl-Z, the shell has reset the keyboard and written below the frame."""
        self.keys.__enter__()
        frame, self._frame = self._frame, []
        self._draw(frame)

    def log(self, lines: Sequence[Text]) -> None:
        if lines:
            self.erase()
            self.output.print(lines)

    def erase(self) -> None:
        self._draw([])
        if self._line_open:
            self._line_open = False
            self.output.write("\n")

    def wipe(self) -> None:
        """Leaves nothing for the next person to read, even by scrolling back."""
        self.erase()
        self._table = []
        self.output.write(_CLEAR_WITH_SCROLLBACK if self.output.live else _BLANK_PAGE)
        self.keys.forget()

    def hold(self, frame: Sequence[Text], seconds: float) -> None:
        """Shows a frame on a terminal for a moment. No line of it reaches the scrollback."""
        self._draw([self.output.encoded(line) for line in [*frame, Text()][-self.output.height :]])
        self.keys.pause(seconds)

    def ask(
        self, table: Sequence[Text], menu: Sequence[Text], prompt: Text, until: float | None = None
    ) -> str | None:
        """A line of input, or None if the monotonic time `until` comes first."""
        above = [self.output.encoded(line) for line in table]
        below = [self.output.encoded(line) for line in menu]
        if not self.output.live:
            lines = below if above == self._table else above + below
            self._table, self._line_open = above, True
            self.output.write("\n".join([*lines, self.output.encoded(prompt, keep_spaces=True)]))
            return self._read_line()
        while True:
            room = max(self.output.width - prompt.cell_len - 1, 1)
            entry = self.output.encoded(prompt, keep_spaces=True) + self.keys.typed[-room:]
            frame = [*above, *below, entry]
            # A frame that changes by the clock would otherwise spill into the scrollback.
            self._draw(frame if until is None else frame[-self.output.height :])
            if not self.keys.timed:
                return self._read_line()
            left = None if until is None else until - time.monotonic()
            if left is not None and left <= 0:
                return None
            line = self.keys.read(left)
            if line is not None:
                return line

    def _read_line(self) -> str:
        line = self.keys.read(None) or ""
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            self.output.print([plain(line[: self.output.width // 2])])
        self._line_open = False
        if self._frame:
            self._frame.append("")
        return line

    def _draw(self, frame: list[str]) -> None:
        old = self._frame
        if frame == old:
            return
        if old and frame[:-1] == old[:-1] and frame and frame[-1].startswith(old[-1]):
            text = frame[-1][len(old[-1]) :]
        else:
            kept = 0
            while kept < min(len(old), len(frame)) - 1 and old[kept] == frame[kept]:
                kept += 1
            stale = len(old) - kept
            if stale > self.output.height:
                kept, stale = 0, self.output.height
            text = _UP.join([_ERASE_LINE] * stale) + "\n".join(frame[kept:])
        self._frame = frame
        self.output.write(text)
