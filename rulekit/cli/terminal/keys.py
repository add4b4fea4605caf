"""Reads what a person types: key by key at a terminal, and line by line from anything else."""

import codecs
import os
import re
import select
import sys
import time
from collections import deque
from contextlib import suppress

if sys.platform != "win32":
    import termios

_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")
_LONGEST_LINE = 500


class Lines:
    """A pipe, a file, or a terminal that does its own line editing. It has no clock."""

    timed = False
    typed = ""

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        pass

    def read(self, seconds: float | None) -> str | None:
        """A whole line, or None if `typed` changed or time ran out. Raises EOFError."""
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        return line.rstrip("\r\n")[:_LONGEST_LINE]

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def begun(self) -> bool:
        """Whether some of the next line has been typed."""
        return False

    def forget(self) -> None:
        """Drops what was typed ahead."""


class Keys(Lines):
    """A terminal read key by key, so that the screen can change under a half-typed line."""

    timed = True

    def __init__(self) -> None:
        self._file = sys.stdin.fileno()
        self._usual = termios.tcgetattr(self._file)
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
        self._entered: deque[str | None] = deque()  # None is the end of input.

    def __enter__(self) -> None:
        mode = termios.tcgetattr(self._file)
        mode[3] &= ~(termios.ICANON | termios.ECHO)
        mode[6][termios.VMIN], mode[6][termios.VTIME] = 1, 0
        termios.tcsetattr(self._file, termios.TCSADRAIN, mode)

    def __exit__(self, *error: object) -> None:
        with suppress(termios.error):  # The terminal may have hung up.
            termios.tcsetattr(self._file, termios.TCSADRAIN, self._usual)

    def read(self, seconds: float | None) -> str | None:
        if not self._entered:
            self._listen(seconds)
        if not self._entered:
            return None
        line = self._entered.popleft()
        if line is None:
            raise EOFError
        return line

    def pause(self, seconds: float) -> None:
        """Enter cuts a pause short, and a move typed ahead is kept."""
        end = time.monotonic() + seconds
        while not self._entered and (left := end - time.monotonic()) > 0:
            self._listen(left)
        if self._entered and self._entered[0] == "":
            self._entered.popleft()

    def begun(self) -> bool:
        self._listen(0)
        return bool(self.typed or self._entered)

    def forget(self) -> None:
        self._listen(0)
        self._entered = deque(line for line in self._entered if line is None)
        self.typed = ""

    def _listen(self, seconds: float | None) -> None:
        if not select.select([self._file], [], [], seconds)[0]:
            return
        try:
            data = os.read(self._file, 4096)
        except OSError:
            data = b""
        if not data:
            self._entered.append(None)
        for key in _ESCAPE_SEQUENCE.sub("", self._decoder.decode(data)):
            self._press(key)

    def _press(self, key: str) -> None:
        if key in "\r\n":
            self._entered.append(self.typed)
            self.typed = ""
        elif key == "\x04" and not self.typed:  # Ctrl-D
            self._entered.append(None)
        elif key in "\x7f\b":
            self.typed = self.typed[:-1]
        elif key == "\x15":  # Ctrl-U
            self.typed = ""
        elif key == "\x17":  # Ctrl-W
            self.typed = re.sub(r"\S*\s*$", "", self.typed, count=1)
        elif key.isprintable() and len(self.typed) < _LONGEST_LINE:
            self.typed += key


def keyboard(live: bool) -> Lines:
    if live and sys.platform != "win32" and sys.stdin and sys.stdin.isatty():
        return Keys()
    return Lines()
